import { at } from '../../kernels/assembly/simd';
import { EDGE_BYTES } from './bands';
import { slotOfPair } from './pair-hash';
import { BATCH, SCREENED_BYTES, screenEdges } from './screen-edges';
import { CONTESTED, heavierOf, nearRoot, plantTree, recordOf, sizeIn, THRESHOLD, writeRecord } from './trees';

const REFUSAL_SLOT_BITS = 12;

/** Notes that two trees were refused, and tells whether that is news. Only a pair's lightest edge matters later. */
// @inline
function noteRefusal(refusals: usize, older: i32, younger: i32): bool {
  const pair = ((<u64>older) << 32) | (<u64>younger);
  const slot = at(refusals, 2 * slotOfPair(older, younger, REFUSAL_SLOT_BITS));
  const known = load<u64>(slot) == pair;
  store<u64>(slot, pair);
  return !known;
}

// @inline
function contest(record: usize): void {
  store<i32>(record, load<i32>(record) | CONTESTED);
}

/**
 * Felzenszwalb and Huttenlocher's rule, on sorted edges. Appends to the links, `from`, `to` and `weights`. `counts` holds
 * the numbers of trees and links so far, `refusals` 4,096 pairs of trees, and `scratch` is for the screening.
 */
export function mergeEdges(
  edges: usize,
  count: i32,
  steps: usize,
  treeOf: usize,
  parents: usize,
  records: usize,
  lone: i32,
  k: f32,
  from: usize,
  to: usize,
  weights: usize,
  counts: usize,
  refusals: usize,
  scratch: usize,
): void {
  let trees = load<i32>(counts);
  for (let done = 0; done < count; done += BATCH) {
    const batch = edges + EDGE_BYTES * <usize>done;
    const end = screenEdges(batch, min(count - done, BATCH), steps, treeOf, parents, records, lone, scratch);
    for (let edge = scratch; edge < end; edge += SCREENED_BYTES) {
      const first = load<usize>(edge, 4);
      const second = load<usize>(edge, 8);
      const one = nearRoot(parents, load<i32>(first));
      const other = nearRoot(parents, load<i32>(second));
      let older = min(one, other);
      let younger = max(one, other);
      // Two lone pixels found a new tree.
      const root = min(older, trees);
      if (root == younger) continue;
      const weight = load<f32>(edge);
      const olderRecord = recordOf(records, older);
      const youngerRecord = recordOf(records, younger);

      if (weight <= load<f32>(olderRecord, THRESHOLD) && weight <= load<f32>(youngerRecord, THRESHOLD)) {
        const size = load<i32>(olderRecord) + sizeIn(youngerRecord);
        const threshold = weight + k / <f32>(size & ~CONTESTED);
        store<i32>(first, root);
        store<i32>(second, root);
        // For a lone pixel this writes to the first unused tree, which is harmless and needs no branch.
        store<i32>(at(parents, min(younger, trees)), root);
        trees += i32(root == trees);
        if ((load<i32>(youngerRecord) & CONTESTED) == 0) {
          writeRecord(recordOf(records, root), size, threshold, weight);
          continue;
        }
        writeRecord(olderRecord, size | CONTESTED, threshold, heavierOf(olderRecord, youngerRecord));
      } else {
        // A link needs a tree at each end.
        if (older == lone) older = plantTree(parents, records, trees++, k);
        if (younger == lone) younger = plantTree(parents, records, trees++, k);
        store<i32>(first, one <= other ? older : younger);
        store<i32>(second, one <= other ? younger : older);
        if (!noteRefusal(refusals, older, younger)) continue;
        contest(recordOf(records, older));
        contest(recordOf(records, younger));
      }
      const link = load<i32>(counts, 4);
      store<i32>(at(from, link), older);
      store<i32>(at(to, link), younger);
      store<f32>(at(weights, link), weight);
      store<i32>(counts, link + 1, 4);
    }
  }
  store<i32>(counts, trees);
}
