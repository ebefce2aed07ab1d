import { at } from '../../kernels/assembly/simd';

/** Rows are read in blocks of 64 superpixels. */
// @inline
function blockOf(row: usize, block: i32): u64 {
  return load<u64>(at(row, 2 * block));
}

/** The summed sizes of some superpixels of one block. */
// @inline
function areaOf(members: u64, block: i32, sizes: usize): i32 {
  let area = 0;
  for (let rest = members; rest != 0; rest &= rest - 1) area += load<i32>(at(sizes, 64 * block + <i32>ctz(rest)));
  return area;
}

/**
 * Finds the regions after `region` whose IoU with it is at least `least`, and counts them. Regions are in order of
 * rising area. A box is (−left, −top, right, bottom) in pixels, with both ends inside. `blockAreas` is scratch for
 * `words / 2` values.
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
  blockAreas: usize,
  others: usize,
  overlaps: usize,
): i32 {
  const own = at(bits, region * words);
  const area = load<f32>(at(areas, region));
  const box = v128.load(at(boxes, 4 * region));
  let firstBlock = 0;
  let endBlock = words / 2;
  while (firstBlock < endBlock && blockOf(own, firstBlock) == 0) firstBlock++;
  while (firstBlock < endBlock && blockOf(own, endBlock - 1) == 0) endBlock--;
  for (let block = firstBlock; block < endBlock; block++) {
    store<i32>(at(blockAreas, block), areaOf(blockOf(own, block), block, sizes));
  }

  let found = 0;
  for (let other = region + 1; other < count && least * load<f32>(at(areas, other)) <= area; other++) {
    const otherArea = load<f32>(at(areas, other));
    const needed = ((area + otherArea) * least) / (1 + least);
    const common = f32x4.pmin(box, v128.load(at(boxes, 4 * other)));
    const spans = f32x4.add(f32x4.add(common, v128.shuffle<f32>(common, common, 2, 3, 0, 1)), f32x4.splat(1));
    const sides = f32x4.pmax(spans, f32x4.splat(0));
    if (f32x4.extract_lane(sides, 0) * f32x4.extract_lane(sides, 1) < needed) continue;

    const mostLost = <i32>(area - needed);
    let lost = 0;
    for (let block = firstBlock; block < endBlock && lost <= mostLost; block++) {
      // Of the superpixels inside and outside the other region, only the fewer are summed.
      const inside = blockOf(own, block) & blockOf(at(bits, other * words), block);
      const outside = blockOf(own, block) ^ inside;
      const fewerInside = popcnt(inside) < popcnt(outside);
      const summed = areaOf(select(inside, outside, fewerInside), block, sizes);
      lost += select(load<i32>(at(blockAreas, block)) - summed, summed, fewerInside);
    }
    const shared = area - <f32>lost;
    if (shared < needed) continue;
    store<i32>(at(others, found), other);
    store<f32>(at(overlaps, found++), shared / (area + otherArea - shared));
  }
  return found;
}
