import { expect, test } from 'vitest';
import { objectSelector } from '../src/internal';

const classes = [
  { id: 1, name: 'wall', object: false },
  { id: 2, name: 'Chair', object: true },
  { id: 7, name: 'night stand', object: true },
  { id: 9, name: 'sofa, couch', object: true },
];
const labelling = {
  labels: Uint16Array.of(1, 2, 7, 9, 2),
  instances: Uint16Array.of(0, 1, 2, 3, 4),
  objects: [
    { id: 1, classId: 2, score: 0.9 },
    { id: 2, classId: 7, score: 0.6 },
    { id: 3, classId: 9, score: 0.5 },
    { id: 4, classId: 2, score: 0.01 },
  ],
};

test.each([
  [{ minScore: 0 }, [0, 1, 2, 3, 4]],
  [{ minScore: 0.6 }, [0, 1, 2, 0, 0]],
  [{ minScore: 1 }, [0, 0, 0, 0, 0]],
  [{ minScore: 0, only: ['chair'] }, [0, 1, 0, 0, 2]],
  [{ minScore: 0.5, only: ['Night Stand, chair,'] }, [0, 1, 2, 0, 0]],
  [{ only: ['sofa, couch', 'night stand'] }, [0, 0, 1, 2, 0]],
])('%j leaves the objects %j, and the labels alone', (filter, expected) => {
  const { labels, instances, objects } = objectSelector(classes, filter)(labelling);
  expect([...instances]).toEqual(expected);
  expect(objects.map(({ id, classId }) => [id, classId])).toEqual(
    expected.flatMap((id, pixel) => (id ? [[id, labelling.labels[pixel]]] : [])),
  );
  expect([...labels]).toEqual([1, 2, 7, 9, 2]);
  expect([...labelling.instances]).toEqual([0, 1, 2, 3, 4]);
});

test.each([
  [{ only: ['chair,nite stand'] }, 'no class "nite stand". Did you mean "night stand"?'],
  [{ only: [''] }, 'no class ""'],
  [{ only: ['wall'] }, '"wall" yields no objects'],
  [{ minScore: 50 }, 'from 0 to 1, not 50'],
  [{ minScore: NaN }, 'from 0 to 1, not NaN'],
])('%j is refused', (filter, message) => {
  expect(() => objectSelector(classes, filter)).toThrow(message);
});
