import { withArena, type Address } from '@depthcut/kernels/internal';
import { kernels } from '../kernels';
import type { BinnedRows } from './binned-rows';

interface Node {
  /** The address of its list of rows. */
  readonly listed: Address;
  readonly count: number;
  readonly histogram: Address;
}

/** The best question for each level of one tree, as `column · bins + bin`, judged on the `chosen` rows. */
export function chooseSplits(
  { bins, columns, stride }: BinnedRows,
  slopes: Address,
  chosen: Int32Array,
  depth: number,
  damping: number,
): Int32Array {
  const binCount = kernels().treeBinCount();
  return withArena((arena) => {
    const scratch = arena.allocate(chosen.length);
    const createNode = (listed: Address, count: number): Node => {
      const histogram = arena.allocate(2 * stride * binCount);
      kernels().fillHistogram(bins, stride, slopes, listed, count, histogram);
      return { listed, count, histogram };
    };

    // Only the smaller child's histogram is counted; the larger has what is left of the parent's.
    const divide = ({ listed, count, histogram }: Node, split: number): Node[] => {
      const column = bins + Math.floor(split / binCount);
      const lower = kernels().splitRows(column, stride, split % binCount, listed, count, scratch);
      const [smaller, larger] = [
        { listed, count: lower },
        { listed: listed + lower * Int32Array.BYTES_PER_ELEMENT, count: count - lower },
      ].sort((a, b) => a.count - b.count);
      if (smaller.count === 0) return [{ ...larger, histogram }];
      const counted = createNode(smaller.listed, smaller.count);
      kernels().subtractHistogram(histogram, counted.histogram, stride);
      return [counted, { ...larger, histogram }];
    };

    const splits = new Int32Array(depth);
    let nodes = [createNode(arena.put(chosen), chosen.length)];
    for (let level = 0; level < depth; level++) {
      if (level > 0) nodes = nodes.flatMap((node) => divide(node, splits[level - 1]));
      const address = arena.zeros(columns * binCount);
      for (const { histogram } of nodes) kernels().addSplitGains(histogram, columns, damping, address);
      const gains = arena.view(Float32Array, address, columns * binCount);
      for (let split = 1; split < gains.length; split++) if (gains[split] > gains[splits[level]]) splits[level] = split;
    }
    return splits;
  });
}
