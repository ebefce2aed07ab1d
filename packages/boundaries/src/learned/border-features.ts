import type { Matrix } from '@depthcut/core';
import { withArena } from '@depthcut/kernels';
import { kernels } from '../kernels';
import { SURFACE, type Borders } from './borders';

const LAYOUT_COLUMNS = 14;

function dot(values: Float32Array, first: number, second: number): number {
  return (
    values[first] * values[second] + values[first + 1] * values[second + 1] + values[first + 2] * values[second + 2]
  );
}

/** Writes the last columns of each row: how the two regions lie to each other, and what was believed of them so far. */
function describeLayout({ graph, surfaces }: Borders, strength: Float32Array | undefined, features: Matrix): void {
  const { edges, sizes } = graph;
  const perimeters = new Float32Array(graph.count);
  const outlineTotals = new Float32Array(graph.count);
  for (let edge = 0; edge < edges.count; edge++) {
    const total = edges.length[edge] * (strength?.[edge] ?? 0);
    perimeters[edges.first[edge]] += edges.length[edge];
    perimeters[edges.second[edge]] += edges.length[edge];
    outlineTotals[edges.first[edge]] += total;
    outlineTotals[edges.second[edge]] += total;
  }

  const { values } = features;
  const surface = surfaces.values;
  for (let edge = 0; edge < edges.count; edge++) {
    const inOrder = sizes[edges.first[edge]] <= sizes[edges.second[edge]];
    const small = inOrder ? edges.first[edge] : edges.second[edge];
    const large = inOrder ? edges.second[edge] : edges.first[edge];
    const smallNormal = small * SURFACE.columns + SURFACE.normal;
    const largeNormal = large * SURFACE.columns + SURFACE.normal;
    const smallPoint = small * SURFACE.columns + SURFACE.point;
    const largePoint = large * SURFACE.columns + SURFACE.point;
    const smallFlatness = Math.sqrt(dot(surface, smallNormal, smallNormal));
    const largeFlatness = Math.sqrt(dot(surface, largeNormal, largeNormal));

    let column = (edge + 1) * features.columns - LAYOUT_COLUMNS;
    values[column++] = edges.length[edge];
    values[column++] = sizes[small];
    values[column++] = sizes[large];
    values[column++] = edges.length[edge] / perimeters[small];
    values[column++] = perimeters[small] / Math.sqrt(sizes[small]);
    values[column++] = smallFlatness;
    values[column++] = largeFlatness;
    values[column++] = dot(surface, smallNormal, largeNormal) / (smallFlatness * largeFlatness || 1);
    // Each centroid's height over the other's plane, then how much lower in the frame the smaller region lies.
    values[column++] = dot(surface, largeNormal, smallPoint) - dot(surface, largeNormal, largePoint);
    values[column++] = dot(surface, smallNormal, largePoint) - dot(surface, smallNormal, smallPoint);
    values[column++] =
      surface[smallPoint + 1] / surface[smallPoint + 2] - surface[largePoint + 1] / surface[largePoint + 2];
    values[column++] = strength?.[edge] ?? 0;
    values[column++] = outlineTotals[small] / perimeters[small];
    values[column] = outlineTotals[large] / perimeters[large];
  }
}

/** A row per edge: differences and means of the sides' channels, the contrasts, and the layout. */
export function borderFeatures(borders: Borders, strength?: Float32Array): Matrix {
  const { channels, contrasts } = borders;
  const { edges } = borders.graph;
  const columns = 2 * channels.columns + contrasts.columns + LAYOUT_COLUMNS;
  const values = withArena((arena) => {
    const target = arena.allocate(edges.count * columns);
    const [table, first, second] = [channels.values, edges.first, edges.second].map((array) => arena.put(array));
    kernels().compareSides(table, channels.columns, first, second, edges.count, target, columns);
    return arena.take(Float32Array, target, edges.count * columns);
  });
  for (let edge = 0; edge < edges.count; edge++) {
    const row = contrasts.values.subarray(edge * contrasts.columns, (edge + 1) * contrasts.columns);
    values.set(row, edge * columns + 2 * channels.columns);
  }
  const features = { rows: edges.count, columns, values };
  describeLayout(borders, strength, features);
  return features;
}
