import { defineStage, DERIVATION, type LabelMap, type Matrix, type RegionSet } from '@depthcut/core/internal';
import { listRegionMembers, takeMatrix, withArena, zeroMatrix } from '@depthcut/kernels/internal';
import { kernels } from '../kernels';

/** Over the plane's range: about a centimetre each in a room. */
const BINS = 512;
const NARROWEST_RANGE = 1e-3;

/**
 * Each region's values of a plane at the rising `shares`, from histograms kept per superpixel.
 * Shares 0 and 1 give the exact limits, the others are within 1/512 of the plane's range. An empty region gives zeros.
 */
export function regionQuantiles(
  plane: Float32Array,
  superpixels: LabelMap,
  regions: RegionSet,
  shares: readonly number[],
): Matrix {
  const { count } = superpixels;
  return withArena((arena) => {
    const values = arena.put(plane);
    const labels = arena.put(superpixels.labels);
    const spans = arena.allocate(count + 1, 16);
    kernels().measureSpans(values, labels, plane.length, count, spans);
    const [low, high] = arena.view(Float32Array, spans + 16 * count, 2);
    const binning = [low, BINS / Math.max(high - low, NARROWEST_RANGE), BINS] as const;
    const runs = arena.zeros(kernels().layOutRuns(spans, count, ...binning));
    kernels().fillRuns(values, labels, plane.length, spans, ...binning, runs);

    const { offsets, members } = listRegionMembers(arena, regions);
    const quantiles = zeroMatrix(arena, regions.count, shares.length);
    const wanted = arena.put(Float32Array.from(shares));
    const histogram = arena.allocate(BINS);
    kernels().listQuantiles(
      spans,
      runs,
      ...binning,
      offsets,
      members,
      regions.count,
      wanted,
      shares.length,
      histogram,
      quantiles.address,
    );
    return takeMatrix(arena, quantiles);
  });
}

/** The columns of `regionExtents`. They mirror each other, so column c and the c-th from the end bound a trimmed range. */
export const EXTENT_SHARES = [0, 0.025, 0.05, 0.075, 0.25, 0.5, 0.75, 0.925, 0.95, 0.975, 1];

/** The distance between a region's quantile in column `trim` and its mirror image. */
export function trimmedExtent({ columns, values }: Matrix, region: number, trim: number): number {
  return values[(region + 1) * columns - 1 - trim] - values[region * columns + trim];
}

export const regionExtents = defineStage({
  ...DERIVATION,
  id: 'region-extents',
  description: "Quantiles of each region's points along the room's axes.",
  needs: ['roomPoints', 'superpixels', 'regions'],
  gives: 'regionExtents',
  create:
    () =>
    ({ roomPoints, superpixels, regions }) =>
      roomPoints.map((plane) => regionQuantiles(plane, superpixels, regions, EXTENT_SHARES)),
});
