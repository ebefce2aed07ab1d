import { createRandom } from '@depthcut/core';
import { describe, expect, test } from 'vitest';
import { convnet } from '../src/convnet/stage';
import { fitStage } from './fit';

const KINDS = ['wall', 'chair', 'prop', 'cup', 'kettle'];
const view = { width: 40, height: 25 };
const listOf = (...names) => names.map((name, index) => ({ id: 10 + index, name }));

/** Each cell shows one of the kinds. Cups and kettles look like props, and a little more. `labelOf` names a kind's class. */
function frame(seed, kinds, classes, labelOf = (kind) => kind) {
  const random = createRandom(seed);
  const shown = Array.from({ length: 1000 }, (_, cell) => kinds[cell % kinds.length]);
  const values = Float32Array.from(
    shown.flatMap((kind) =>
      KINDS.map(
        (other) => 4 * Number(other === kind || (other === 'prop' && KINDS.indexOf(kind) > 2)) + 0.3 * random.normal(),
      ),
    ),
  );
  const labels = Uint16Array.from(shown, (kind) => classes.find(({ name }) => name === labelOf(kind))?.id ?? 0);
  return {
    view,
    backbone: { grid: view, vectors: { rows: 1000, columns: KINDS.length, values } },
    truth: { ...view, labels },
  };
}

/** The best class for one cell of each kind. */
function namesGiven({ weights, classes }, field = 'scores') {
  const { values } = convnet.create({}, { weights })(frame(99, KINDS, classes)).evidence[field];
  return KINDS.map((_, cell) => {
    const row = values.subarray(cell * classes.length, (cell + 1) * classes.length);
    return classes[row.indexOf(Math.max(...row))].name;
  });
}

async function extend(previous, classes, kinds, labelOf) {
  const frames = [1, 2].map((seed) => frame(seed, kinds, classes, labelOf));
  return { classes, weights: await fitStage(convnet, {}, frames, { classes, previous, method: 'extend' }) };
}

describe('a layer that is extended', async () => {
  const classes = listOf('wall', 'chair', 'prop');
  const frames = [1, 2].map((seed) => frame(seed, KINDS.slice(0, 3), classes));
  const base = { classes, weights: await fitStage(convnet, { rate: 0.02 }, frames, { classes }) };
  const withCups = await extend(
    base,
    listOf('cup', 'prop', 'Chair', 'wall'),
    ['wall', 'prop', 'cup'],
    (kind) => kind === 'cup' && kind,
  );

  test('learns a class that was painted alone, and keeps one that no frame shows, in any order of the list', () => {
    expect(namesGiven(base)).toEqual(['wall', 'chair', 'prop', 'prop', 'prop']);
    expect(namesGiven(withCups)).toEqual(['wall', 'Chair', 'prop', 'cup', 'prop']);
  });

  test('can be extended again, and still gives what it said at first', async () => {
    const more = listOf('wall', 'chair', 'prop', 'cup', 'kettle');
    const withKettles = await extend(withCups, more, ['wall', 'prop', 'kettle'], (kind) => kind === 'kettle' && kind);
    expect(namesGiven(withKettles)).toEqual(KINDS);
    expect(namesGiven(withKettles, 'before')).toEqual(namesGiven(base));
  });

  test('takes a correction', async () => {
    const corrected = await extend(base, classes, ['wall', 'prop', 'kettle'], (kind) => kind === 'kettle' && 'chair');
    expect(namesGiven(corrected)).toEqual(['wall', 'chair', 'prop', 'prop', 'chair']);
  });

  test('never gives a new class that has no examples', async () => {
    const extended = await extend(base, listOf('wall', 'chair', 'prop', 'ghost'), ['wall'], (kind) => kind);
    expect(namesGiven(extended)).toEqual(namesGiven(base));
  });
});

test('a penalty keeps the weights small, and the classes apart', async () => {
  const classes = listOf(...KINDS);
  const [plain, penalised] = await Promise.all(
    [1e-6, 0.3].map((penalty) => fitStage(convnet, { penalty }, [frame(1, KINDS, classes)], { classes })),
  );
  expect(Math.hypot(...penalised.weights)).toBeLessThan(Math.hypot(...plain.weights) / 2);
  expect(namesGiven({ classes, weights: penalised })).toEqual(KINDS);
});
