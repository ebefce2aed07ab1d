import { createMatrix, defineStage, rowOf, type Matrix, type Products } from '@depthcut/core/internal';
import * as z from 'zod';
import { EXTENT_SHARES, regionQuantiles, trimmedExtent } from './quantiles';
import { eigenvalues2, eigenvalues3 } from './spread';
import { SURFACE_SUMS as SUM, sumSurfaces } from './surface-sums';

const NEEDS = ['view', 'depth', 'points', 'normals', 'room', 'superpixels', 'regions', 'regionExtents'] as const;

export type GeocentricScene = Pick<Products, (typeof NEEDS)[number]>;

/** Added before a logarithm, in metres and in image sides: less than this is noise. */
const SHORT = 0.01;
const SHORT_IN_IMAGE = 0.003;
const ROW_SHARES = [0.025, 0.25, 0.5, 0.75, 0.975];
const HEIGHT_COLUMNS = ROW_SHARES.map((share) => EXTENT_SHARES.indexOf(share));
const [LOW, QUARTER, , , HIGH] = HEIGHT_COLUMNS;

/** The columns of `geocentric`, in order. */
export const GEOCENTRIC_NAMES: readonly string[] = [
  ...['log share of the image', 'log area', 'log depth', 'measured share'],
  ...['log height extent', 'log longer extent', 'log shorter extent', 'log middle height extent', 'log footprint'],
  ...ROW_SHARES.map((share) => `height at ${share}`),
  ...['log bottom height', 'log gap to the ceiling', 'log gap to a wall', 'height against the camera'],
  ...ROW_SHARES.map((share) => `row at ${share}`),
  ...['log largest spread', 'log middle spread', 'log smallest spread'],
  ...['log longer level spread', 'log shorter level spread', 'log upright spread'],
  ...['facing up', 'facing down', 'upright', 'mean upward normal', 'log scatter of normals'],
  ...['log longer image spread', 'log shorter image spread', 'log image width', 'log image height', 'off centre'],
  ...['on the top border', 'on the bottom border', 'on a side border'],
];

const logLength = (metres: number): number => Math.log(Math.max(metres, 0) + SHORT);
const logSpread = (variance: number): number => logLength(Math.sqrt(Math.max(variance, 0)));
const logImageSpread = (variance: number): number => Math.log(Math.sqrt(Math.max(variance, 0)) + SHORT_IN_IMAGE);

function covariance(means: Float32Array, product: number, first: number, second = first): number {
  return means[product] - means[first] * means[second];
}

function extents({ regionExtents: [along, up, across] }: GeocentricScene, region: number): number[] {
  const length = trimmedExtent(along, region, LOW);
  const width = trimmedExtent(across, region, LOW);
  const sides = [trimmedExtent(up, region, LOW), Math.max(length, width), Math.min(length, width)];
  return [...sides, trimmedExtent(up, region, QUARTER), Math.sqrt(length ** 2 + width ** 2)].map(logLength);
}

function placeInRoom({ regionExtents, room: { min, max } }: GeocentricScene, region: number): number[] {
  const quantiles = regionExtents.map((axis) => rowOf(axis, region));
  const gapAbove = (axis: number): number => max[axis] - min[axis] - quantiles[axis][HIGH];
  // As in the channels, a side that has the camera outside it is no wall.
  const gapToWall = (axis: number): number =>
    Math.min(min[axis] <= 0 ? quantiles[axis][LOW] : Infinity, max[axis] >= 0 ? gapAbove(axis) : Infinity);
  const gaps = [quantiles[1][LOW], gapAbove(1), Math.min(gapToWall(0), gapToWall(2))];
  return [...HEIGHT_COLUMNS.map((column) => quantiles[1][column]), ...gaps.map(logLength)];
}

function spreads(means: Float32Array): number[] {
  const xx = covariance(means, SUM.xx, SUM.x);
  const yy = covariance(means, SUM.yy, SUM.y);
  const zz = covariance(means, SUM.zz, SUM.z);
  const xy = covariance(means, SUM.xy, SUM.x, SUM.y);
  const xz = covariance(means, SUM.xz, SUM.x, SUM.z);
  const yz = covariance(means, SUM.yz, SUM.y, SUM.z);
  return [...eigenvalues3(xx, yy, zz, xy, xz, yz), ...eigenvalues2(xx, zz, xz), yy].map(logSpread);
}

function orientation(means: Float32Array): number[] {
  const scatter = 1 - means[SUM.normalX] ** 2 - means[SUM.normalY] ** 2 - means[SUM.normalZ] ** 2;
  return [means[SUM.facingUp], means[SUM.facingDown], means[SUM.upright], means[SUM.normalY], logLength(scatter)];
}

function placeInImage(means: Float32Array, pixels: number): number[] {
  const across = covariance(means, SUM.columnSquared, SUM.column);
  const down = covariance(means, SUM.rowSquared, SUM.row);
  const axes = eigenvalues2(across, down, covariance(means, SUM.columnRow, SUM.column, SUM.row));
  const borders = [means[SUM.top], means[SUM.bottom], means[SUM.left] + means[SUM.right]];
  return [
    ...[...axes, across, down].map(logImageSpread),
    Math.abs(means[SUM.column]),
    // Pixels on the border, against the side of a square as large as the region.
    ...borders.map((share) => Math.tanh(share * Math.sqrt(pixels))),
  ];
}

/** A region's size, extent, height, spread and facing in the upright room, and its place in the image. */
export function describeGeocentric(scene: GeocentricScene): Matrix {
  const { width, height, camera } = scene.view;
  const rowPlane = new Float32Array(width * height);
  for (let y = 0; y < height; y++) rowPlane.fill((y + 0.5) / height, y * width, (y + 1) * width);
  const rows = regionQuantiles(rowPlane, scene.superpixels, scene.regions, ROW_SHARES);
  const sums = sumSurfaces(scene);

  const result = createMatrix(sums.rows, GEOCENTRIC_NAMES.length);
  for (let region = 0; region < sums.rows; region++) {
    const means = rowOf(sums, region);
    const pixels = means[SUM.pixels];
    if (pixels === 0) continue;
    for (let column = 0; column < means.length; column++) means[column] /= pixels;
    const area = (means[SUM.area] * pixels) / (camera.fx * camera.fy);
    const size = [Math.log(pixels / rowPlane.length), Math.log(area + SHORT ** 2), logLength(means[SUM.depth])];
    const values = size.concat(
      means[SUM.measured],
      extents(scene, region),
      placeInRoom(scene, region),
      means[SUM.y],
      Array.from(rowOf(rows, region)),
      spreads(means),
      orientation(means),
      placeInImage(means, pixels),
    );
    result.values.set(values, region * result.columns);
  }
  return result;
}

export const geocentric = defineStage({
  kind: 'descriptor',
  id: 'geocentric',
  version: 1,
  description: "The region's size, extent, height, spread and facing in the upright room, and its place in the image.",
  form: 'regional',
  needs: NEEDS,
  options: z.strictObject({}),
  create: () => describeGeocentric,
});
