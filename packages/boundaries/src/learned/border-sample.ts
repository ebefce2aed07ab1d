import type { Matrix, SuperpixelEdges, Targets } from '@depthcut/core';
import { rowSums, type CoarseGraph } from '@depthcut/learn';
import { groupMeans, SURFACE, REACHES, type Borders } from './borders';

/** One training frame's `Borders` as flat arrays, with its truth. */
export type BorderSample = {
  sizes: Int32Array;
  first: Int32Array;
  second: Int32Array;
  length: Int32Array;
  contrasts: Float32Array;
  surfaces: Float32Array;
  channels: Float32Array;
  truth: Float32Array;
};

/**
 * A row per edge: the chance that a pixel of one side and a pixel of the other lie on different objects, and the chance
 * that both lie on objects at all.
 */
export function borderTruth(edges: SuperpixelEdges, { objectPixels, sizes }: Targets): Matrix {
  const { columns, values } = objectPixels;
  const onObjects = rowSums(objectPixels);
  const truth = new Float32Array(2 * edges.count);
  for (let edge = 0; edge < edges.count; edge++) {
    const [first, second] = [edges.first[edge], edges.second[edge]];
    const pairs = sizes[first] * sizes[second] || 1;
    let same = 0;
    for (let object = 0; object < columns; object++) {
      same += values[first * columns + object] * values[second * columns + object];
    }
    truth[2 * edge] = (onObjects[first] * onObjects[second] - same) / pairs;
    truth[2 * edge + 1] = (onObjects[first] * onObjects[second]) / pairs;
  }
  return { rows: edges.count, columns: 2, values: truth };
}

export function coarsenTruth(truth: Matrix, fine: SuperpixelEdges, coarse: CoarseGraph): Matrix {
  return groupMeans(truth, coarse.edgeOfFineEdge, fine.length, coarse.edges.length);
}

export function packSample({ graph, contrasts, surfaces, channels }: Borders, truth: Matrix): BorderSample {
  const { first, second, length } = graph.edges;
  return {
    sizes: graph.sizes.slice(),
    first: first.slice(),
    second: second.slice(),
    length: length.slice(),
    contrasts: contrasts.values,
    surfaces: surfaces.values,
    channels: channels.values.slice(),
    truth: truth.values,
  };
}

export function unpackSample(sample: BorderSample): { borders: Borders; truth: Matrix } {
  const { sizes, first, second, length } = sample;
  const [count, edgeCount] = [sizes.length, length.length];
  return {
    borders: {
      graph: { count, sizes, edges: { count: edgeCount, first, second, length } },
      contrasts: { rows: edgeCount, columns: REACHES.length * SURFACE.columns, values: sample.contrasts },
      surfaces: { rows: count, columns: SURFACE.columns, values: sample.surfaces },
      channels: { rows: count, columns: sample.channels.length / count, values: sample.channels },
    },
    truth: { rows: edgeCount, columns: 2, values: sample.truth },
  };
}
