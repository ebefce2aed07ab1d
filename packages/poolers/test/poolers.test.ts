import {
  createMatrix,
  createRandom,
  createRegionSet,
  regionHas,
  regionsFromMembers,
  selectRows,
} from '@depthcut/core/internal';
import { CholeskyDecomposition, EigenvalueDecomposition, Matrix } from 'ml-matrix';
import { describe, expect, test } from 'vitest';
import { poolAverage, poolSecondOrder } from '../src';

const SUPERPIXELS = 12;
const RIDGE = 0.01;

/** The last superpixel holds no sample, and the last region holds only that one. */
function example(columns) {
  const random = createRandom('poolers', columns);
  const labels = Int32Array.from({ length: 200 }, (_, pixel) =>
    pixel ? random.below(SUPERPIXELS - 1) : SUPERPIXELS - 1,
  );
  const pixels = Int32Array.from({ length: 150 }, () => 1 + random.below(199));
  const samples = Array.from(pixels, () => Array.from({ length: columns }, () => Math.fround(random.normal() + 0.5)));
  const members = [1, 2, 3, 5, 8, 12].map((count) => random.sample(Math.max(count, SUPERPIXELS - 1), count));
  const regions = regionsFromMembers([...members, [SUPERPIXELS - 1]], SUPERPIXELS);
  const inside = (region) => samples.filter((_, sample) => regionHas(regions, region, labels[pixels[sample]]));
  const toMatrix = (rows) => ({ rows: rows.length, columns, values: Float32Array.from(rows.flat()) });
  return {
    superpixels: { width: 20, height: 10, count: SUPERPIXELS, labels },
    regions,
    inside,
    dense: { vectors: toMatrix(samples), pixels },
    masked: { columns, describe: (region) => toMatrix(inside(region)) },
  };
}

const NORMALIZATIONS = {
  none: (moments) => moments,
  cholesky(moments) {
    const factor = new CholeskyDecomposition(Matrix.eye(moments.rows).mul(RIDGE).add(moments)).lowerTriangularMatrix;
    for (let row = 0; row < factor.rows; row++) factor.set(row, row, Math.log(factor.get(row, row)));
    return factor;
  },
  logarithm(moments) {
    const { eigenvectorMatrix: axes, realEigenvalues } = new EigenvalueDecomposition(moments, {
      assumeSymmetric: true,
    });
    return axes.mmul(Matrix.diag(realEigenvalues.map((value) => Math.log(value + RIDGE)))).mmul(axes.transpose());
  },
};

function slowSecondOrder(samples, { pooling = 'average', normalization, constant = true, unitLength, power = 1 }) {
  const products = samples
    .map((sample) => Matrix.rowVector(constant ? [1, ...sample] : sample))
    .map((row) => row.transpose().mmul(row));
  const pooled =
    pooling === 'max'
      ? products.reduce((largest, product) => Matrix.max(largest, product))
      : NORMALIZATIONS[normalization](products.reduce((sum, product) => sum.add(product)).div(samples.length));
  const values = pooled.to2DArray().flatMap((row, index) => row.slice(0, index + 1));
  const length = unitLength ? Math.hypot(...values) : 1;
  return values.map((value) => Math.sign(value) * Math.abs(value / length) ** power);
}

function largestError({ columns, values }, region, expected) {
  expect(columns).toBe(expected.length);
  return Math.max(...expected.map((value, column) => Math.abs(value - values[region * columns + column])));
}

describe.each([1, 7, 18])('with %i columns', (columns) => {
  const { superpixels, regions, inside, ...inputs } = example(columns);

  test.each([
    { normalization: 'cholesky' },
    { normalization: 'none', constant: false },
    { normalization: 'logarithm', constant: false, unitLength: true, power: 0.75 },
    { normalization: 'logarithm' },
    { pooling: 'max', power: 0.5 },
  ])('o2p %j agrees with its definition', (options) => {
    for (const input of Object.values(inputs)) {
      const pooled = poolSecondOrder(input, superpixels, regions, { ...options, ridge: RIDGE });
      for (let region = 0; region < regions.count - 1; region++) {
        expect(largestError(pooled, region, slowSecondOrder(inside(region), options))).toBeLessThan(1e-3);
      }
      expect(pooled.values.every(Number.isFinite)).toBe(true);
    }
  });

  test.each(['average', 'max'])('%s pooling in strips changes nothing', (pooling) => {
    const pool = (memory) => poolSecondOrder(inputs.dense, superpixels, regions, { pooling, memory });
    expect(pool(0.003)).toEqual(pool(64));
  });

  test('average gives the mean, and zeros where there is no sample', () => {
    for (const input of Object.values(inputs)) {
      const pooled = poolAverage(input, superpixels, regions);
      expect(largestError(pooled, 3, new Matrix(inside(3)).mean('column'))).toBeLessThan(1e-5);
      expect(largestError(pooled, regions.count - 1, Array(columns).fill(0))).toBe(0);
    }
  });
});

test.each([NaN, Infinity, 3e38, 1e7])('a sample holding %d leaves every result finite', (value) => {
  const { dense, superpixels, regions } = example(5);
  dense.vectors.values.fill(value, 3, 9);
  const results = Object.keys(NORMALIZATIONS).map((normalization) =>
    poolSecondOrder(dense, superpixels, regions, { normalization, power: 0.75 }),
  );
  for (const { values } of [...results, poolAverage(dense, superpixels, regions)]) {
    expect(values.every(Number.isFinite)).toBe(true);
  }
});

test('no regions give no rows of the usual width', () => {
  const { dense, superpixels } = example(5);
  const none = createRegionSet(0, SUPERPIXELS);
  expect(poolSecondOrder(dense, superpixels, none)).toEqual(createMatrix(0, 21));
  expect(poolAverage(dense, superpixels, none)).toEqual(createMatrix(0, 5));
});

test('the ground of a region is the figure of its complement', () => {
  const { dense, superpixels } = example(5);
  const halves = regionsFromMembers(
    [
      [0, 2, 4, 6, 8, 10],
      [1, 3, 5, 7, 9, 11],
    ],
    SUPERPIXELS,
  );
  const { values } = poolSecondOrder(dense, superpixels, halves, { ground: true });
  expect(values.slice(0, 42)).toEqual(poolSecondOrder(dense, superpixels, halves).values);
});

describe('patches', () => {
  const { superpixels, regions, dense } = example(7);
  const vectors = { rows: 8, columns: 7, values: dense.vectors.values.slice(0, 56) };
  const patches = { vectors, pixels: new Int32Array(8).fill(1), grid: { width: 4, height: 2 }, patches: true };
  const pixels = superpixels.labels.map((_, pixel) => pixel);
  const cells = pixels.map((pixel) => 4 * Math.floor(pixel / 100) + Math.floor((pixel % 20) / 5));

  test.each([
    ['average', poolAverage],
    ['o2p', poolSecondOrder],
    ['o2p by maxima', (...inputs) => poolSecondOrder(...inputs, { pooling: 'max' })],
  ])('pool by %s as if each pixel had its cell’s vector, even in a region of one pixel', (_, pool) => {
    const expected = pool({ vectors: selectRows(vectors, cells), pixels }, superpixels, regions).values;
    expect([...pool(patches, superpixels, regions).values]).toEqual([...expected].map((v) => expect.closeTo(v, 3)));
  });

  test('that are smaller than a pixel all count', () => {
    const pixel = { width: 1, height: 1, count: 1, labels: Int32Array.of(0) };
    const mean = vectors.values.filter((_, at) => at % 7 === 0).reduce((sum, value) => sum + value) / 8;
    expect(poolAverage(patches, pixel, regionsFromMembers([[0]], 1)).values[0]).toBeCloseTo(mean, 5);
  });
});
