import type { SuperpixelEdges, Targets } from '@depthcut/core/internal';
import { rowSums } from '@depthcut/learn/internal';

/** Per edge, for one pixel drawn from either side. */
export interface EdgeTruth {
  /** The chance that both lie on objects. */
  readonly known: Float32Array;
  /** If so, the chance that they lie on different ones. */
  readonly parted: Float32Array;
}

export function edgeTruth(edges: SuperpixelEdges, { objectPixels, sizes }: Targets): EdgeTruth {
  const { columns, values } = objectPixels;
  const onObjects = rowSums(objectPixels);
  const known = new Float32Array(edges.count);
  const parted = new Float32Array(edges.count);
  for (let edge = 0; edge < edges.count; edge++) {
    const [first, second] = [edges.first[edge], edges.second[edge]];
    const pairs = onObjects[first] * onObjects[second];
    if (pairs === 0) continue;
    let together = 0;
    for (let object = 0; object < columns; object++) {
      together += values[first * columns + object] * values[second * columns + object];
    }
    known[edge] = pairs / (sizes[first] * sizes[second]);
    parted[edge] = 1 - together / pairs;
  }
  return { known, parted };
}
