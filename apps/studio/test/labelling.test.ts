import { regionsFromMembers } from '@depthcut/core';
import { encodeClasses, encodeText, parseClasses } from '@depthcut/io/internal';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  acceptPrediction,
  addClass,
  applyPatches,
  createLadders,
  difference,
  emptyAnnotation,
  growToSuperpixels,
  paint,
  removeClass,
  storedIdOf,
  strokeLine,
  withUnlabelled,
} from '../src/labelling/internal';

const tableOf = (text: string) => parseClasses({ name: 'classes.csv', bytes: encodeText(text) });
const MERGED = await tableOf('id,name,from\n0,unlabelled,0 255\n1,wall,21\n2,seat,1 5 9\n');

const row = (stored: number[], instances = stored.map(() => 0)) => ({
  width: stored.length,
  height: 1,
  stored: Uint16Array.from(stored),
  instances: Uint16Array.from(instances),
});

describe('patches', () => {
  it('lead from one annotation to another, and touch only what differs', () => {
    const ids = fc.array(fc.nat(2), { minLength: 12, maxLength: 12 });
    const property = fc.property(ids, ids, ids, ids, (stored, instances, newStored, newInstances) => {
      const [from, to] = [row(stored, instances), row(newStored, newInstances)];
      const patch = difference(from, to);
      expect(applyPatches(from, [patch, patch])).toEqual(to);
      expect(applyPatches(to, [difference(to, from)])).toEqual(from);
      const elsewhere = applyPatches(row(stored.map(() => 7)), [patch]);
      const same = stored.map((id, pixel) => id === newStored[pixel] && instances[pixel] === newInstances[pixel]);
      expect([...elsewhere.stored].map((id) => id === 7)).toEqual(same);
    });
    fc.assert(property, { seed: 1 });
  });
});

describe('painting', () => {
  const before = row([9, 21, 255, 0, 5]);
  const mask = Uint8Array.of(1, 1, 1, 0, 0);

  it('writes a stored id of the class, and keeps one that it has already', () => {
    expect(paint(before, mask, { classId: 2, instance: 3 }, MERGED)).toEqual(row([9, 1, 1, 0, 5], [3, 3, 3, 0, 0]));
  });

  it('can keep other classes', () => {
    const painted = paint(before, mask, { classId: 1, instance: 3, protect: true }, MERGED);
    expect(painted).toEqual(row([9, 21, 21, 0, 5], [0, 3, 3, 0, 0]));
  });

  it('strokes without gaps, and grows to whole superpixels', () => {
    const size = { width: 6, height: 2 };
    const stroke = new Uint8Array(12);
    strokeLine(stroke, size, { x: -3, y: 0.5 }, { x: 2.5, y: 0.5 }, 0.6);
    expect(stroke.join('')).toBe('111000000000');
    const labels = Int32Array.of(0, 0, 1, 1, 2, 2, 0, 3, 1, 1, 2, 2);
    expect(growToSuperpixels(stroke, { ...size, count: 4, labels }).join('')).toBe('111100101100');
  });

  it('accepts a prediction by class name, into unlabelled pixels only', () => {
    const classes = ['Seat', 'wall', 'lamp'].map((name, index) => ({
      id: index + 1,
      name,
      color: '#000000',
      object: true,
    }));
    const prediction = {
      ...row([0, 0, 0, 0, 0, 0], [1, 1, 2, 0, 0, 3]),
      labels: Uint16Array.of(1, 1, 1, 2, 2, 3),
      confidence: new Float32Array(6),
      objects: [],
      classes,
    };
    const accepted = acceptPrediction(row([21, 0, 255, 0, 0, 255], [1, 0, 0, 0, 0, 0]), prediction, MERGED);
    expect(accepted).toEqual(row([21, 1, 1, 21, 21, 255], [1, 2, 3, 4, 4, 0]));
  });
});

describe('classes', () => {
  const throughFile = ({ classes, classOfStored }) =>
    parseClasses({ name: 'classes.csv', bytes: encodeClasses(classes, classOfStored) });

  it('never give a new class the pixels of a removed one', async () => {
    const table = addClass(removeClass(await tableOf('id,name\n1,wall\n2,cup\n'), 2), { name: 'mug' });
    expect(table.classOfStored).toEqual([0, 1, 0, 2]);
    expect(await throughFile(table)).toEqual(table);
  });

  it('claim an id for unlabelled pixels where 0 is a class', async () => {
    const table = withUnlabelled(await tableOf('id,name,from\n1,background,0\n2,cup,1\n'));
    expect([storedIdOf(table, 1), ...emptyAnnotation({ width: 1, height: 1 }, table).stored]).toEqual([0, 2]);
    expect(await throughFile(table)).toEqual(table);
  });
});

describe('the choices under the cursor', () => {
  const labels = Int32Array.from([0, 1, 2, 3, 4].flatMap((id) => new Array(id === 4 ? 1 : 10).fill(id)));
  const outlines = { width: labels.length, height: 1, count: 5, labels };
  const members = [
    [2, 3],
    [0, 1, 2],
    [0, 1, 2, 4],
    [0, 1, 2, 3],
    [0, 1],
  ];
  const proposals = { regions: regionsFromMembers(members, 5), scores: Float32Array.of(5, 4, 3, 2, 1) };

  it('start at the best proposal and go by size, without near repeats', () => {
    const { choices, best } = createLadders(outlines, proposals)(0);
    expect(choices.map(({ superpixels }) => superpixels.join(''))).toEqual(['0', '01', '012', '0123']);
    expect(choices[best].proposal).toEqual({ rank: 2, score: 4 });
  });

  it('are the superpixel alone without proposals', () => {
    expect(createLadders(outlines)(4)).toEqual({ choices: [{ superpixels: Int32Array.of(4), area: 1 }], best: 0 });
  });
});
