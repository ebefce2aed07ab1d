import type { Matrix, Superpixels } from '@depthcut/core';

/** What the kernels hold of a pixel: Lab and ln z, its normal, and its point, each as four values. */
export const RECORD = { logDepth: 3, normal: 4, point: 8, columns: 12 };

export const PAIR_COLUMNS = 14;

function dot(values: Float32Array, first: number, second: number): number {
  return (
    values[first] * values[second] + values[first + 1] * values[second + 1] + values[first + 2] * values[second + 2]
  );
}

/**
 * Fills the last `PAIR_COLUMNS` of each edge's row with how its superpixels lie to each other, given the sum of each
 * one's records. The upper one comes first, since things stand on one another.
 */
export function describePairs({ edges, sizes }: Superpixels, sums: Float32Array, { columns, values }: Matrix): void {
  const means = sums.map((sum, index) => sum / sizes[Math.floor(index / RECORD.columns)]);
  const bearing = (superpixel: number, axis: number): number => {
    const point = superpixel * RECORD.columns + RECORD.point;
    return means[point + axis] / means[point + 2];
  };
  for (let edge = 0; edge < edges.count; edge++) {
    const firstIsUpper = bearing(edges.first[edge], 1) <= bearing(edges.second[edge], 1);
    const upper = firstIsUpper ? edges.first[edge] : edges.second[edge];
    const lower = firstIsUpper ? edges.second[edge] : edges.first[edge];
    const upperNormal = upper * RECORD.columns + RECORD.normal;
    const lowerNormal = lower * RECORD.columns + RECORD.normal;
    const upperPoint = upper * RECORD.columns + RECORD.point;
    const lowerPoint = lower * RECORD.columns + RECORD.point;
    // A mean of unit normals is the shorter, the more they differ.
    const upperFlatness = Math.sqrt(dot(means, upperNormal, upperNormal));
    const lowerFlatness = Math.sqrt(dot(means, lowerNormal, lowerNormal));
    const across = Math.abs(bearing(lower, 0) - bearing(upper, 0));
    const down = bearing(lower, 1) - bearing(upper, 1);

    let column = (edge + 1) * columns - PAIR_COLUMNS;
    values[column++] = edges.length[edge];
    values[column++] = Math.min(sizes[upper], sizes[lower]);
    values[column++] = Math.max(sizes[upper], sizes[lower]);
    values[column++] = down / (down + across || 1);
    values[column++] = down + across;
    values[column++] = upperFlatness;
    values[column++] = lowerFlatness;
    values[column++] = dot(means, upperNormal, lowerNormal) / (upperFlatness * lowerFlatness || 1);
    values[column++] = means[upperNormal + 1];
    values[column++] = means[lowerNormal + 1];
    // Each centroid's distance before the other's plane.
    values[column++] = dot(means, lowerNormal, upperPoint) - dot(means, lowerNormal, lowerPoint);
    values[column++] = dot(means, upperNormal, lowerPoint) - dot(means, upperNormal, upperPoint);
    values[column++] =
      means[lower * RECORD.columns + RECORD.logDepth] - means[upper * RECORD.columns + RECORD.logDepth];
    values[column] = means[lower * RECORD.columns] - means[upper * RECORD.columns];
  }
}
