import type { Matrix, Products } from '@depthcut/core';
import { takeMatrix, withArena, zeroMatrix } from '@depthcut/kernels';
import type { CoarseGraph, RegionGraph } from '@depthcut/learn';
import { kernels } from '../kernels';

export const BORDER_NEEDS = ['superpixels', 'view', 'normals', 'points', 'channelMeans'] as const;
export type BorderScene = Pick<Products, (typeof BORDER_NEEDS)[number]>;

/** What is known of some regions and the borders between them. All of it is a mean, so it carries over to unions. */
export interface Borders {
  readonly graph: RegionGraph;
  /** A row per edge: the steps in colour, depth and normal across it, at several reaches. */
  readonly contrasts: Matrix;
  /** A row per region: Lab and ln z, then the normal and the point, each padded to four values. */
  readonly surfaces: Matrix;
  /** A row per region. */
  readonly channels: Matrix;
}

export const SURFACE = { normal: 4, point: 8, columns: 12 };

/** How far behind the border, in view pixels, the compared pixels lie. */
export const REACHES = Int32Array.of(0, 1, 3, 7);

export function measureBorders({ superpixels, view, normals, points, channelMeans }: BorderScene): Borders {
  const { width, height, count, sizes, edges, crossings } = superpixels;
  const pixels = width * height;
  return withArena((arena) => {
    const sources = [...view.lab, ...normals.fine, ...points];
    const planes = arena.allocate(sources.length * pixels);
    sources.forEach((plane, index) => arena.write(planes + index * plane.byteLength, plane));
    const records = arena.allocate((pixels + 3) * SURFACE.columns);
    kernels().packRecords(planes, pixels, records);

    const labels = arena.put(superpixels.labels);
    const sums = zeroMatrix(arena, count, SURFACE.columns);
    kernels().sumRecords(records, labels, pixels, sums.address);
    const surfaces = takeMatrix(arena, sums);
    for (let index = 0; index < surfaces.values.length; index++) {
      surfaces.values[index] /= sizes[Math.floor(index / SURFACE.columns)];
    }

    const contrasts = zeroMatrix(arena, edges.count, REACHES.length * SURFACE.columns);
    kernels().sumContrasts(
      records,
      labels,
      width,
      height,
      arena.put(crossings.from),
      arena.put(crossings.to),
      arena.put(crossings.edge),
      crossings.count,
      arena.put(REACHES),
      REACHES.length,
      contrasts.address,
    );
    kernels().averageContrasts(contrasts.address, arena.put(edges.length), edges.count, REACHES.length);
    return { graph: superpixels, contrasts: takeMatrix(arena, contrasts), surfaces, channels: channelMeans };
  });
}

/** A row per group: the weighted mean of its rows. `groupWeights` are the sums of `weights`. */
export function groupMeans(table: Matrix, groups: Int32Array, weights: Int32Array, groupWeights: Int32Array): Matrix {
  return withArena((arena) => {
    const means = zeroMatrix(arena, groupWeights.length, table.columns);
    kernels().addToGroupMeans(
      arena.put(table.values),
      table.rows,
      table.columns,
      arena.put(groups),
      arena.put(weights),
      arena.put(groupWeights),
      means.address,
    );
    return takeMatrix(arena, means);
  });
}

export function coarsenBorders({ graph, contrasts, surfaces, channels }: Borders, coarse: CoarseGraph): Borders {
  return {
    graph: coarse,
    contrasts: groupMeans(contrasts, coarse.edgeOfFineEdge, graph.edges.length, coarse.edges.length),
    surfaces: groupMeans(surfaces, coarse.regionOfLeaf, graph.sizes, coarse.sizes),
    channels: groupMeans(channels, coarse.regionOfLeaf, graph.sizes, coarse.sizes),
  };
}
