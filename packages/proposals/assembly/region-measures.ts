import { at } from '../../kernels/assembly/simd';

/** The columns of a row of peaks. */
const PEAKS = 12;

// @inline
function has(row: usize, superpixel: i32): i32 {
  return (load<i32>(at(row, superpixel >> 5)) >> superpixel) & 1;
}

/**
 * Lists the slots that lead out of each region, as `listMembers` lists members, and writes four values per region: the
 * strongest inner edge, the weakest and the strongest on the outline, and 0. `slots` must have room for every slot of
 * every member.
 */
export function listOutlines(
  bits: usize,
  words: i32,
  count: i32,
  memberOffsets: usize,
  members: usize,
  slotOffsets: usize,
  neighbours: usize,
  strengths: usize,
  offsets: usize,
  slots: usize,
  extremes: usize,
): void {
  let listed = 0;
  for (let region = 0; region < count; region++) {
    const row = at(bits, region * words);
    const start = listed;
    // Strengths are not negative, so their bits compare as whole numbers do.
    let strongestInside = 0;
    for (
      let member = load<i32>(at(memberOffsets, region));
      member < load<i32>(at(memberOffsets, region + 1));
      member++
    ) {
      const superpixel = load<i32>(at(members, member));
      const end = load<i32>(at(slotOffsets, superpixel + 1));
      for (let slot = load<i32>(at(slotOffsets, superpixel)); slot < end; slot++) {
        const inside = has(row, load<i32>(at(neighbours, slot)));
        strongestInside = max(strongestInside, load<i32>(at(strengths, slot)) & -inside);
        store<i32>(at(slots, listed), slot);
        listed += 1 - inside;
      }
    }
    let weakest = reinterpret<i32>(<f32>1);
    let strongest = 0;
    for (let index = start; index < listed; index++) {
      const strength = load<i32>(at(strengths, load<i32>(at(slots, index))));
      weakest = min(weakest, strength);
      strongest = max(strongest, strength);
    }
    store<i32>(at(offsets, region), start);
    v128.store(at(extremes, 4 * region), i32x4(strongestInside, weakest, strongest, 0));
  }
  store<i32>(at(offsets, count), listed);
}

/** Row r of `peaks` becomes the columnwise maximum of the rows of `table` in list r. Both have 12 columns. */
export function maxListedRows(table: usize, offsets: usize, members: usize, count: i32, peaks: usize): void {
  for (let list = 0; list < count; list++) {
    let peak0 = f32x4.splat(-Infinity);
    let peak1 = peak0;
    let peak2 = peak0;
    for (let member = load<i32>(at(offsets, list)); member < load<i32>(at(offsets, list + 1)); member++) {
      const row = at(table, load<i32>(at(members, member)) * PEAKS);
      peak0 = f32x4.pmax(peak0, v128.load(row));
      peak1 = f32x4.pmax(peak1, v128.load(row, 16));
      peak2 = f32x4.pmax(peak2, v128.load(row, 32));
    }
    const target = at(peaks, list * PEAKS);
    v128.store(target, peak0);
    v128.store(target, peak1, 16);
    v128.store(target, peak2, 32);
  }
}
