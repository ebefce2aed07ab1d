// From the trees that the merging leaves to numbered segments.
import { at } from '../../kernels/assembly/simd';
import { heavierOf, HEAVIEST, nearRoot, recordOf, sizeIn, writeRecord } from './trees';

/** Takes the links in order, and joins two trees if either is smaller than `minSize`. */
export function mergeSmall(parents: usize, records: usize, from: usize, to: usize, links: i32, minSize: i32): void {
  for (let link = 0; link < links; link++) {
    const one = nearRoot(parents, load<i32>(at(from, link)));
    const other = nearRoot(parents, load<i32>(at(to, link)));
    const older = recordOf(records, min(one, other));
    const younger = recordOf(records, max(one, other));
    if (one == other || min(sizeIn(older), sizeIn(younger)) >= minSize) continue;
    store<i32>(at(parents, max(one, other)), min(one, other));
    writeRecord(older, sizeIn(older) + sizeIn(younger), 0, heavierOf(older, younger));
  }
}

/**
 * Numbers the roots in reading order, and returns how many there are. Replaces each pixel's tree by that number, and
 * writes it to `segmentOf` for each tree. Copies the roots' records to `sizes` and `heaviest`.
 */
export function numberSegments(
  treeOf: usize,
  pixels: i32,
  parents: usize,
  records: usize,
  trees: i32,
  segmentOf: usize,
  sizes: usize,
  heaviest: usize,
): i32 {
  // A parent comes before its children, so one pass reaches every root.
  for (let tree = 0; tree < trees; tree++)
    store<i32>(at(parents, tree), load<i32>(at(parents, load<i32>(at(parents, tree)))));
  memory.fill(segmentOf, 255, trees << 2);
  let count = 0;
  for (let pixel = treeOf, end = at(treeOf, pixels); pixel < end; pixel += 4) {
    const root = load<i32>(at(parents, load<i32>(pixel)));
    if (load<i32>(at(segmentOf, root)) < 0) {
      store<i32>(at(sizes, count), sizeIn(recordOf(records, root)));
      store<f32>(at(heaviest, count), load<f32>(recordOf(records, root), HEAVIEST));
      store<i32>(at(segmentOf, root), count++);
    }
    store<i32>(pixel, load<i32>(at(segmentOf, root)));
  }
  for (let tree = 0; tree < trees; tree++)
    store<i32>(at(segmentOf, tree), load<i32>(at(segmentOf, load<i32>(at(parents, tree)))));
  return count;
}

/**
 * Kruskal's algorithm on the links within each segment: raises `heaviest` to the segment's heaviest tree edge. Keeps only
 * the links between segments, and returns their number. `parents` is scratch for a value per tree.
 */
export function spanSegments(
  parents: usize,
  from: usize,
  to: usize,
  weights: usize,
  links: i32,
  segmentOf: usize,
  heaviest: usize,
): i32 {
  for (let link = 0; link < links; link++) {
    store<i32>(at(parents, load<i32>(at(from, link))), load<i32>(at(from, link)));
    store<i32>(at(parents, load<i32>(at(to, link))), load<i32>(at(to, link)));
  }
  let kept = 0;
  for (let link = 0; link < links; link++) {
    const first = load<i32>(at(from, link));
    const second = load<i32>(at(to, link));
    const weight = load<f32>(at(weights, link));
    const segment = load<i32>(at(segmentOf, first));
    if (segment != load<i32>(at(segmentOf, second))) {
      store<i32>(at(from, kept), first);
      store<i32>(at(to, kept), second);
      store<f32>(at(weights, kept++), weight);
      continue;
    }
    const one = nearRoot(parents, first);
    const other = nearRoot(parents, second);
    if (one == other) continue;
    store<i32>(at(parents, max(one, other)), min(one, other));
    if (weight > load<f32>(at(heaviest, segment))) store<f32>(at(heaviest, segment), weight);
  }
  return kept;
}
