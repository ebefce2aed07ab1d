import { createRandom } from '@depthcut/core';
import { putMatrix, takeMatrix, withArena, zeroMatrix } from '@depthcut/kernels/internal';
import { expect, test } from 'vitest';
import { AdamW, dropOut, fitStandardScale, scaleBytesInto, toByteMatrix } from '../src/internal';

const random = createRandom(1);
const matrixOf = (rows, columns, value) => ({
  rows,
  columns,
  values: new Float32Array(rows * columns).map((_, at) => value(at % columns)),
});

test('AdamW follows the published update', () => {
  const initial = matrixOf(1, 7, random.normal);
  const expected = Array.from(initial.values, (value) => ({ value, mean: 0, power: 0 }));
  withArena((arena) => {
    const optimiser = new AdamW(arena);
    const parameter = optimiser.add(initial, 0.3);
    for (let step = 1; step <= 20; step++) {
      const slopes = matrixOf(1, 7, random.normal).values;
      arena.write(parameter.gradient.address, slopes);
      optimiser.step(0.01);
      expected.forEach((state, at) => {
        state.mean = 0.9 * state.mean + 0.1 * slopes[at];
        state.power = 0.999 * state.power + 0.001 * slopes[at] ** 2;
        state.value -=
          0.01 *
          (0.3 * state.value + state.mean / (1 - 0.9 ** step) / (Math.sqrt(state.power / (1 - 0.999 ** step)) + 1e-8));
      });
    }
    takeMatrix(arena, parameter).values.forEach((value, at) => expect(value).toBeCloseTo(expected[at].value, 4));
    expect(takeMatrix(arena, parameter.gradient).values).toEqual(new Float32Array(7));
  });
});

test('dropout zeroes its share and keeps the mean', () => {
  const { values } = withArena((arena) => {
    const ones = putMatrix(
      arena,
      matrixOf(999, 101, () => 1),
    );
    dropOut(ones, 0.2, random);
    return takeMatrix(arena, ones);
  });
  expect(new Set(values)).toEqual(new Set([0, 1.25]));
  expect(values.filter((value) => value === 0).length / values.length).toBeCloseTo(0.2, 2);
});

test('features kept in bytes come back standardised, and a constant column as zero', () => {
  const features = matrixOf(500, 3, (column) => [random.normal(), 50 + 4 * random.normal(), 0.7][column]);
  const stored = toByteMatrix(features);
  const scale = fitStandardScale({ count: 1, get: () => stored });
  const { values } = withArena((arena) => {
    const target = zeroMatrix(arena, 2, 3);
    scaleBytesInto(stored, Int32Array.of(499, 3), scale, target.address);
    return takeMatrix(arena, target);
  });
  const standardised = (row, column) => {
    const all = features.values.filter((_, at) => at % 3 === column);
    const mean = all.reduce((sum, value) => sum + value, 0) / 500;
    return (all[row] - mean) / Math.sqrt(all.reduce((sum, value) => sum + (value - mean) ** 2, 0) / 500);
  };
  const expected = [499, 3].flatMap((row) => [standardised(row, 0), standardised(row, 1), 0]);
  values.forEach((value, at) => expect(Math.abs(value - expected[at])).toBeLessThan(0.02));
});
