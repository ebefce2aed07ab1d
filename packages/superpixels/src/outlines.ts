import type { Frame, LabelMap, View } from '@depthcut/core/internal';
import { triple, turnImage, turnSize } from '@depthcut/geometry/internal';
import { withArena, type Address, type Arena } from '@depthcut/kernels/internal';
import { absorbFragments, findComponents, largestComponents, takeLabels } from './components';
import { findEdges } from './edges';
import { kernels } from './kernels';

/** Squared RGB distances well below this are noise, and leave the outline smooth. */
const COLOR_NOISE = 100;

/** Along one axis: where each cell between two view pixels starts in the frame, and each frame pixel's way through its cell. */
function putCells(arena: Arena, viewLength: number, frameLength: number): [starts: Address, shares: Address] {
  const starts = new Int32Array(viewLength + 2).fill(frameLength);
  const shares = new Float32Array(frameLength);
  for (let pixel = 0, cell = 0; pixel < frameLength; pixel++) {
    const position = ((pixel + 0.5) * viewLength) / frameLength + 0.5;
    while (cell <= position) starts[cell++] = pixel;
    shares[pixel] = position % 1;
  }
  return [arena.put(starts), arena.put(shares)];
}

/** Brings labels from the view's grid to the frame as stored, moving each outline onto the frame's own colour edges. */
export function traceOutlines(map: LabelMap, view: View, frame: Frame): LabelMap {
  const { turns = 0 } = view;
  const { width, height } = turnSize(map, turns);
  return withArena((arena) => {
    const labels = arena.put(map.labels);
    const sums = arena.zeros(4 * map.count);
    kernels().sumColors(labels, ...triple((channel) => arena.put(view.rgb[channel])), map.labels.length, sums);
    arena.write(labels, turnImage(map.labels, map, -turns));

    const target = arena.allocate(frame.width * frame.height);
    const cells = [...putCells(arena, width, frame.width), ...putCells(arena, height, frame.height)] as const;
    kernels().traceOutlines(
      labels,
      width,
      height,
      sums,
      arena.put(frame.color),
      target,
      frame.width,
      ...cells,
      COLOR_NOISE,
      arena.allocate(4),
    );
    return takeLabels(arena, { width: frame.width, height: frame.height, count: map.count, labels: target });
  });
}

/** Keeps the largest 4-connected piece of each id, and joins the others to the neighbour with the longest common border. */
export function joinStrayPieces(map: LabelMap): LabelMap {
  return withArena((arena) => {
    const pieces = findComponents(arena, arena.put(map.labels), map, 4);
    const main = largestComponents(pieces, map.count);
    const edges = findEdges(arena, pieces);
    const costs = new Float32Array(arena.view(Int32Array, edges.length, edges.count)).map((length) => -length);
    return absorbFragments(arena, pieces, (piece) => main[pieces.owners[piece]] === piece, edges, costs);
  });
}
