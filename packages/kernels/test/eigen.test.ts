import { createRandom } from '@depthcut/core';
import { EigenvalueDecomposition, Matrix } from 'ml-matrix';
import { expect, test } from 'vitest';
import { symmetricEigen } from '../src';

const random = createRandom('eigen');
const noise = (rows, columns) => Matrix.rand(rows, columns, { random: () => random.normal() });
const gram = (rows) => rows.transpose().mmul(rows).div(rows.rows);
const indefinite = noise(37, 37);

test.each([
  ['one value', new Matrix([[-3]])],
  ['zeros', Matrix.zeros(5, 5)],
  ['the identity', Matrix.eye(16)],
  ['full rank', gram(noise(100, 48))],
  ['rank 3', gram(noise(3, 50))],
  ['mixed signs', indefinite.transpose().add(indefinite)],
])('symmetricEigen decomposes %s', (_, matrix) => {
  const size = matrix.rows;
  const { values, vectors } = symmetricEigen({
    rows: size,
    columns: size,
    values: Float32Array.from(matrix.to1DArray()),
  });
  const axes = Matrix.from1DArray(size, size, [...vectors.values]);
  const expected = new EigenvalueDecomposition(matrix, { assumeSymmetric: true }).realEigenvalues.reverse();
  values.forEach((value, index) => expect(value).toBeCloseTo(expected[index], 4));
  expect(axes.mmul(axes.transpose()).sub(Matrix.eye(size)).abs().max()).toBeLessThan(1e-5);
  expect(
    axes
      .transpose()
      .mmul(Matrix.diag([...values]))
      .mmul(axes)
      .sub(matrix)
      .abs()
      .max(),
  ).toBeLessThan(1e-4);
});
