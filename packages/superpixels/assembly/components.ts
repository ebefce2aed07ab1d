import { at } from '../../kernels/assembly/simd';
import { findRoot } from './union-find';

/** Lists the first pixel of every run of one label within a row, and then the number of pixels. */
function listRuns(labels: usize, width: i32, height: i32, starts: usize): i32 {
  let runs = 0;
  for (let row = 0; row < width * height; row += width) {
    store<i32>(at(starts, runs++), row);
    for (let x = 1; x < width; x += 16) {
      const address = at(labels, row + x);
      const first = i16x8.narrow_i32x4_s(differs(address), differs(address + 16));
      const second = i16x8.narrow_i32x4_s(differs(address + 32), differs(address + 48));
      let changes = i8x16.bitmask(i8x16.narrow_i16x8_s(first, second)) & ((1 << min(width - x, 16)) - 1);
      for (; changes != 0; changes &= changes - 1) store<i32>(at(starts, runs++), row + x + ctz(changes));
    }
  }
  store<i32>(at(starts, runs), width * height);
  return runs;
}

// @inline
function differs(address: usize): v128 {
  return i32x4.ne(v128.load(address), v128.load(address - 4));
}

/**
 * Numbers the connected areas of one label in reading order, and returns how many there are. `reach` is 1 to connect
 * diagonally, else 0. Writes each area's size and label. `starts` and `parents` are scratch for a value per pixel, and one.
 */
export function labelComponents(
  labels: usize,
  width: i32,
  height: i32,
  reach: i32,
  components: usize,
  sizes: usize,
  owners: usize,
  starts: usize,
  parents: usize,
): i32 {
  const runs = listRuns(labels, width, height, starts);
  for (let run = 0, above = 0, rowStart = 0; run < runs; run++) {
    store<i32>(at(parents, run), run);
    const start = load<i32>(at(starts, run));
    if (start == rowStart + width) rowStart = start;
    if (rowStart == 0) continue;
    const label = load<i32>(at(labels, start));
    const from = max(start - reach, rowStart) - width;
    const to = min(load<i32>(at(starts, run + 1)) + reach, rowStart + width) - width;
    while (load<i32>(at(starts, above + 1)) <= from) above++;
    let root = run;
    for (let other = above; load<i32>(at(starts, other)) < to; other++) {
      if (load<i32>(at(labels, load<i32>(at(starts, other)))) != label) continue;
      const otherRoot = findRoot(parents, other);
      store<i32>(at(parents, max(root, otherRoot)), min(root, otherRoot));
      root = min(root, otherRoot);
    }
  }

  // A parent comes before its children, so one pass can replace every link by the area's number.
  let count = 0;
  for (let run = 0; run < runs; run++) {
    const start = load<i32>(at(starts, run));
    const end = load<i32>(at(starts, run + 1));
    const parent = load<i32>(at(parents, run));
    if (parent == run) {
      store<i32>(at(sizes, count), 0);
      store<i32>(at(owners, count), load<i32>(at(labels, start)));
    }
    const component = parent == run ? count++ : load<i32>(at(parents, parent));
    store<i32>(at(parents, run), component);
    store<i32>(at(sizes, component), load<i32>(at(sizes, component)) + end - start);
    const filler = i32x4.splat(component);
    for (let pixel = start; pixel < end; pixel += 16) {
      const address = at(components, pixel);
      v128.store(address, filler);
      v128.store(address, filler, 16);
      v128.store(address, filler, 32);
      v128.store(address, filler, 48);
    }
  }
  return count;
}

export function relabel(labels: usize, pixels: i32, table: usize): void {
  for (let pixel = 0; pixel < pixels; pixel++)
    store<i32>(at(labels, pixel), load<i32>(at(table, load<i32>(at(labels, pixel)))));
}
