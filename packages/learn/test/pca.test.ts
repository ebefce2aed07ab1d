import { createMatrix, createRandom } from '@depthcut/core';
import { Matrix, SingularValueDecomposition } from 'ml-matrix';
import { expect, test } from 'vitest';
import { fitPca, project } from '../src';

const toMatrix = (matrix) => ({
  rows: matrix.rows,
  columns: matrix.columns,
  values: Float32Array.from(matrix.to1DArray()),
});

/** Rows that span `rank` directions of falling spread about a mean of 3, in two blocks. */
function example(rows, columns, rank) {
  const random = createRandom('pca', rows);
  const noise = (height, width) => Matrix.rand(height, width, { random: () => random.normal() });
  const spreads = Array.from({ length: rank }, (_, axis) => 0.8 ** axis);
  const data = noise(rows, rank).mulRowVector(spreads).mmul(noise(rank, columns)).add(3);
  const blocks = [data.subMatrix(0, 1, 0, columns - 1), data.subMatrix(2, rows - 1, 0, columns - 1)].map(toMatrix);
  return { data, blocks: { count: 2, get: (index) => blocks[index] } };
}

test.each([
  [200, 20],
  [12, 1100],
])('PCA of %i rows of %i agrees with the singular values', (rows, columns) => {
  const { data, blocks } = example(rows, columns, 10);
  const projected = project(fitPca(blocks, 4), toMatrix(data));
  const svd = new SingularValueDecomposition(data.clone().center('column'), { autoTranspose: true });
  expect(projected.columns).toBe(4);
  projected.values.forEach((value, at) => {
    const expected = svd.leftSingularVectors.get(at >> 2, at & 3) * svd.diagonal[at & 3];
    expect(Math.abs(value)).toBeCloseTo(Math.abs(expected), 2);
  });
});

test.each([
  [200, 20, 6, 6],
  [5, 40, 10, 4],
])('%i rows of %i with rank %i keep %i axes', (rows, columns, rank, kept) => {
  expect(fitPca(example(rows, columns, rank).blocks, 100).offsets).toHaveLength(kept);
});

test.each([0, 1, 9])('%i equal rows span nothing', (rows) => {
  const projection = fitPca({ count: 1, get: () => createMatrix(rows, 3) }, 2);
  expect(project(projection, createMatrix(4, 3))).toEqual(createMatrix(4, 0));
});
