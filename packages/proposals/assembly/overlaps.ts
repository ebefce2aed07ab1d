import { at } from '../../kernels/assembly/simd';

/** The summed sizes of the superpixels that `first` has and `second` lacks, counted until they pass `limit`. */
// @inline
function sizeOutside(first: usize, second: usize, firstWord: i32, endWord: i32, sizes: usize, limit: i32): i32 {
  let outside = 0;
  for (let word = firstWord; word < endWord && outside <= limit; word += 2) {
    for (let rest = load<u64>(at(first, word)) & ~load<u64>(at(second, word)); rest != 0; rest &= rest - 1) {
      outside += load<i32>(at(sizes, word * 32 + <i32>ctz(rest)));
    }
  }
  return outside;
}

/**
 * Finds the regions after `region` whose IoU with it is at least `least`, and counts them. Regions are in order of
 * rising area. A box is (−left, −top, right, bottom) in pixels, with both ends inside.
 */
export function findOverlaps(
  region: i32,
  bits: usize,
  words: i32,
  count: i32,
  sizes: usize,
  areas: usize,
  boxes: usize,
  least: f32,
  others: usize,
  overlaps: usize,
): i32 {
  const own = at(bits, region * words);
  const area = load<f32>(at(areas, region));
  const box = v128.load(at(boxes, 4 * region));
  let firstWord = 0;
  let endWord = words;
  while (firstWord < endWord && load<u64>(at(own, firstWord)) == 0) firstWord += 2;
  while (firstWord < endWord && load<u64>(at(own, endWord - 2)) == 0) endWord -= 2;

  let found = 0;
  for (let other = region + 1; other < count && least * load<f32>(at(areas, other)) <= area; other++) {
    const otherArea = load<f32>(at(areas, other));
    const needed = ((area + otherArea) * least) / (1 + least);
    const common = f32x4.pmin(box, v128.load(at(boxes, 4 * other)));
    const spans = f32x4.add(f32x4.add(common, v128.shuffle<f32>(common, common, 2, 3, 0, 1)), f32x4.splat(1));
    const sides = f32x4.pmax(spans, f32x4.splat(0));
    if (f32x4.extract_lane(sides, 0) * f32x4.extract_lane(sides, 1) < needed) continue;
    const shared =
      area - <f32>sizeOutside(own, at(bits, other * words), firstWord, endWord, sizes, <i32>(area - needed));
    if (shared < needed) continue;
    store<i32>(at(others, found), other);
    store<f32>(at(overlaps, found++), shared / (area + otherArea - shared));
  }
  return found;
}
