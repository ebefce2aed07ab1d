import { at } from '../../kernels/assembly/simd';
import { areApart, EDGE_BYTES, firstEnd, secondEnd } from './bands';
import { recordOf, THRESHOLD } from './trees';

/** A screened edge: its weight, then where `treeOf` holds each of its pixels. */
export const SCREENED_BYTES: usize = 12;
/** Edges that are screened at a time. */
export const BATCH = 128;
/** After the screened edges, the scratch has a pair of addresses for each edge, and then a pair of trees. */
const ENDS: usize = 2048;
const TREES: usize = 1024;

/**
 * Drops the edges of a batch that have come to lie inside a tree, and brings what the others need into the cache. Each
 * step has a short loop of its own with no branch, so that its cache misses overlap. Writes the edges that are left to
 * `scratch`, which has 1,024 words, and returns where they end.
 */
export function screenEdges(
  edges: usize,
  count: i32,
  steps: usize,
  treeOf: usize,
  parents: usize,
  records: usize,
  lone: i32,
  scratch: usize,
): usize {
  const ends = scratch + ENDS;
  const last = at(ends, 2 * count);
  for (let pair = ends, edge = edges; pair < last; pair += 8, edge += EDGE_BYTES) {
    const id = load<i32>(edge, 4);
    store<usize>(pair, firstEnd(treeOf, id));
    store<usize>(pair, secondEnd(firstEnd(treeOf, id), steps, id), 4);
  }
  for (let pair = ends; pair < last; pair += 8) {
    store<i32>(pair, load<i32>(load<usize>(pair)), TREES);
    store<i32>(pair, load<i32>(load<usize>(pair, 4)), TREES + 4);
  }
  // WebAssembly has no prefetch, so the records are read for a sum that nothing uses.
  let sum = 0;
  for (let end = ends; end < last; end += 4) {
    const tree = load<i32>(end, TREES);
    sum += load<i32>(recordOf(records, tree), THRESHOLD);
    store<i32>(end, load<i32>(at(parents, tree)), TREES);
  }
  store<i32>(scratch, sum);
  let kept = scratch;
  for (let pair = ends, edge = edges; pair < last; pair += 8, edge += EDGE_BYTES) {
    store<f32>(kept, load<f32>(edge));
    store<u64>(kept, load<u64>(pair), 4);
    kept += SCREENED_BYTES * areApart(load<i32>(pair, TREES), load<i32>(pair, TREES + 4), lone);
  }
  return kept;
}
