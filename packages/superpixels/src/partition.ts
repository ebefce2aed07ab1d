import {
  ConfigError,
  type LabelMap,
  type Partition,
  type Products,
  type Size,
  type View,
} from '@depthcut/core/internal';
import { resampleLabels, sameSize, turnImage, turnSize } from '@depthcut/geometry/internal';
import { splitComponents } from './components';
import { joinStrayPieces, traceOutlines } from './outlines';

type Placed = Pick<Products, 'partition' | 'view' | 'frame'>;

function liesOnFrame({ partition, view, frame }: Placed): boolean {
  if (!partition.onFrame && sameSize(partition, view)) return false;
  if (sameSize(partition, frame)) return true;
  const describe = ({ width, height }: Size): string => `${width}×${height}`;
  throw new ConfigError(
    `The superpixelizer made a ${describe(partition)} map. It must have the view's size, ${describe(view)}, or the frame's, ${describe(frame)}.`,
  );
}

function sampleOnView(partition: Partition, view: View): Int32Array {
  const storedSize = turnSize(view, view.turns ?? 0);
  return turnImage(resampleLabels(partition.labels, partition, storedSize), storedSize, view.turns);
}

/** The partition on the view's grid. A segment finer than that grid leaves its id unused. */
export function partitionOnView(placed: Placed): LabelMap {
  const { partition, view } = placed;
  if (!liesOnFrame(placed)) return partition;
  return { width: view.width, height: view.height, count: partition.count, labels: sampleOnView(partition, view) };
}

/** The ids of `superpixels` at the frame's size. A partition of the frame keeps its own outlines. */
export function outlinesOf(inputs: Placed & { superpixels: LabelMap }): LabelMap {
  const { partition, superpixels, view, frame } = inputs;
  if (!liesOnFrame(inputs)) return traceOutlines(superpixels, view, frame);

  const ids = new Int32Array(partition.count).fill(-1);
  const sampled = sampleOnView(partition, view);
  for (let pixel = 0; pixel < sampled.length; pixel++) ids[sampled[pixel]] = superpixels.labels[pixel];
  // Segments that the view's grid missed join the superpixel that lies over them.
  const labels = ids.includes(-1)
    ? traceOutlines(superpixels, view, frame).labels
    : new Int32Array(partition.labels.length);
  for (let pixel = 0; pixel < labels.length; pixel++) {
    const id = ids[partition.labels[pixel]];
    if (id >= 0) labels[pixel] = id;
  }
  return { width: frame.width, height: frame.height, count: superpixels.count, labels };
}

/** The partition at the frame's size, with ids in reading order and every segment connected. */
export function segmentsOf(placed: Placed): LabelMap {
  const { partition, view, frame } = placed;
  if (liesOnFrame(placed)) return splitComponents(partition, 8);
  return joinStrayPieces(traceOutlines(splitComponents(partition, 4), view, frame));
}
