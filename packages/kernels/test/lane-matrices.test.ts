import { createRandom } from '@depthcut/core';
import { CholeskyDecomposition, EigenvalueDecomposition, Matrix } from 'ml-matrix';
import { describe, expect, test } from 'vitest';
import { LANES, logCholesky, matrixLogarithm, triangleSize, withArena } from '../src/internal';

const RIDGE = 0.001;

function lowerTriangle(matrix) {
  return matrix.to2DArray().flatMap((row, index) => row.slice(0, index + 1));
}

/** Moments of full rank, of rank 2, of very unequal columns, and zero. */
function fourMoments(size) {
  const random = createRandom('lanes', size);
  const moments = (rows, spread) => {
    const samples = Matrix.rand(rows, size, { random: () => random.normal() });
    samples.mulRowVector(Array.from({ length: size }, (_, column) => spread(column)));
    return samples.transpose().mmul(samples).div(rows);
  };
  return [moments(200, () => 1), moments(2, () => 0.1), moments(200, (column) => 0.7 ** column), moments(1, () => 0)];
}

function largestError(transform, reference, size) {
  const matrices = fourMoments(size);
  const packed = new Float32Array(LANES * triangleSize(size));
  matrices.forEach((matrix, lane) => lowerTriangle(matrix).forEach((value, at) => (packed[at * LANES + lane] = value)));
  const result = withArena((arena) => {
    const address = arena.put(packed);
    transform({ address, size }, RIDGE);
    return arena.take(Float32Array, address, packed.length);
  });
  const errors = matrices.flatMap((matrix, lane) =>
    lowerTriangle(reference(Matrix.eye(size).mul(RIDGE).add(matrix))).map((value, at) =>
      Math.abs(value - result[at * LANES + lane]),
    ),
  );
  return Math.max(...errors);
}

describe.each([1, 2, 3, 8, 21, 54])('lane matrices of size %i', (size) => {
  test('the logarithm agrees with one from eigenvectors', () => {
    const reference = (matrix) => {
      const { eigenvectorMatrix: vectors, realEigenvalues } = new EigenvalueDecomposition(matrix, {
        assumeSymmetric: true,
      });
      return vectors.mmul(Matrix.diag(realEigenvalues.map(Math.log))).mmul(vectors.transpose());
    };
    expect(largestError(matrixLogarithm, reference, size)).toBeLessThan(2e-4);
  });

  test('the Cholesky factor agrees with ml-matrix', () => {
    const reference = (matrix) => {
      const factor = new CholeskyDecomposition(matrix).lowerTriangularMatrix;
      for (let row = 0; row < size; row++) factor.set(row, row, Math.log(factor.get(row, row)));
      return factor;
    };
    expect(largestError(logCholesky, reference, size)).toBeLessThan(1e-4);
  });
});
