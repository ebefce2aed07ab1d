import type { Matrix, Products, Superpixels } from '@depthcut/core';
import {
  allocateMatrix,
  takeMatrix,
  withArena,
  zeroMatrix,
  type Address,
  type Arena,
} from '@depthcut/kernels/internal';
import { kernels } from '../kernels';
import { describePairs, PAIR_COLUMNS, RECORD } from './pair-features';

export const EDGE_NEEDS = ['superpixels', 'view', 'normals', 'points', 'channelMeans'] as const;
export type EdgeScene = Pick<Products, (typeof EDGE_NEEDS)[number]>;

/** How far behind an edge, in view pixels, the compared pixels lie. */
const REACHES = Int32Array.of(0, 1, 3, 7);

function packRecords(arena: Arena, { view, normals, points }: EdgeScene): Address {
  const pixels = view.width * view.height;
  const sources = [...view.lab, ...normals.fine, ...points];
  const planes = arena.allocate(sources.length * pixels);
  sources.forEach((plane, index) => arena.write(planes + index * plane.byteLength, plane));
  const records = arena.allocate((pixels + 3) * RECORD.columns);
  kernels().packRecords(planes, pixels, records);
  return records;
}

/** A row per edge, and in it a record's worth of contrasts per reach. */
function measureContrasts(arena: Arena, records: Address, labels: Address, superpixels: Superpixels): Address {
  const { width, height, edges, crossings } = superpixels;
  const contrasts = arena.zeros(edges.count * REACHES.length * RECORD.columns);
  const [from, to, edge, reaches] = [crossings.from, crossings.to, crossings.edge, REACHES].map(arena.put);
  kernels().sumContrasts(
    records,
    labels,
    width,
    height,
    from,
    to,
    edge,
    crossings.count,
    reaches,
    REACHES.length,
    contrasts,
  );
  kernels().averageContrasts(contrasts, arena.put(edges.length), edges.count, REACHES.length);
  return contrasts;
}

/**
 * A row per superpixel edge: the differences and means of its sides' channels; the steps in colour, depth and normal
 * across it; and how the two sides lie to each other.
 */
export function edgeFeatures(scene: EdgeScene): Matrix {
  const { superpixels, channelMeans } = scene;
  const { edges } = superpixels;
  const sideColumns = 2 * channelMeans.columns;
  const contrastColumns = REACHES.length * RECORD.columns;
  const columns = sideColumns + contrastColumns + PAIR_COLUMNS;

  return withArena((arena) => {
    const target = allocateMatrix(arena, edges.count, columns);
    const [means, first, second] = [channelMeans.values, edges.first, edges.second].map(arena.put);
    kernels().compareSides(means, channelMeans.columns, first, second, edges.count, target.address, columns);

    const records = packRecords(arena, scene);
    const labels = arena.put(superpixels.labels);
    const contrasts = measureContrasts(arena, records, labels, superpixels);
    const afterSides = target.address + sideColumns * Float32Array.BYTES_PER_ELEMENT;
    kernels().copyRows(contrasts, contrastColumns, afterSides, columns, edges.count, contrastColumns);

    const sums = zeroMatrix(arena, superpixels.count, RECORD.columns);
    kernels().sumRecords(records, labels, superpixels.labels.length, sums.address);
    const features = takeMatrix(arena, target);
    describePairs(superpixels, takeMatrix(arena, sums).values, features);
    return features;
  });
}
