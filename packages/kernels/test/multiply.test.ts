import { createRandom } from '@depthcut/core';
import fc from 'fast-check';
import { Matrix } from 'ml-matrix';
import { expect, test } from 'vitest';
import { multiply } from '../src';

const side = fc.oneof(fc.integer({ min: 1, max: 20 }), fc.integer({ min: 250, max: 270 }));

test.each([
  { coarse: false, tolerance: 1e-5 },
  { coarse: true, tolerance: 3e-3 },
])('multiply agrees with ml-matrix at any shape (coarse: $coarse)', ({ coarse, tolerance }) => {
  const property = fc.property(
    side,
    side,
    side,
    fc.boolean(),
    fc.boolean(),
    (rows, depth, columns, transposeA, transposeB) => {
      const random = createRandom(rows, depth, columns);
      const a = Matrix.rand(rows, depth, { random: () => Math.fround(random.normal()) });
      const b = Matrix.rand(depth, columns, { random: () => Math.fround(random.normal()) });
      const store = (matrix, transposed) => {
        const stored = transposed ? matrix.transpose() : matrix;
        return { rows: stored.rows, columns: stored.columns, values: Float32Array.from(stored.to1DArray()) };
      };
      const product = multiply(store(a, transposeA), store(b, transposeB), { transposeA, transposeB, coarse });
      const error = Matrix.from1DArray(rows, columns, product.values).sub(a.mmul(b)).abs().max();
      expect(error).toBeLessThan(tolerance * 2 * Math.sqrt(depth));
    },
  );
  fc.assert(property, { seed: 1, numRuns: 30 });
});

test('a coarse product of the largest values does not overflow, and one of zeros is zero', () => {
  const filled = (rows, columns, value) => ({ rows, columns, values: new Float32Array(rows * columns).fill(value) });
  expect(multiply(filled(4, 1000, -3), filled(1000, 8, 5), { coarse: true }).values[0]).toBeCloseTo(-15_000, 1);
  expect([...multiply(filled(1, 9, 0), filled(9, 2, 0), { coarse: true }).values]).toEqual([0, 0]);
});
