import { at } from '../../kernels/assembly/simd';
import { slotOfPair } from './pair-hash';

/** Lists the pairs of neighbouring pixels whose labels differ, at most two a pixel, and returns their number. */
export function listCrossings(labels: usize, width: i32, height: i32, from: usize, to: usize): i32 {
  let count = 0;
  for (let y = 0; y < height; y++) {
    count = listAlongRow(labels, y * width, width - 1, 1, from, to, count);
    if (y < height - 1) count = listAlongRow(labels, y * width, width, width, from, to, count);
  }
  return count;
}

// @inline
function differs(address: usize, step: i32): v128 {
  return i32x4.ne(v128.load(address), v128.load(at(address, step)));
}

function listAlongRow(labels: usize, start: i32, length: i32, step: i32, from: usize, to: usize, count: i32): i32 {
  for (let x = 0; x < length; x += 16) {
    const address = at(labels, start + x);
    const first = i16x8.narrow_i32x4_s(differs(address, step), differs(address + 16, step));
    const second = i16x8.narrow_i32x4_s(differs(address + 32, step), differs(address + 48, step));
    let changes = i8x16.bitmask(i8x16.narrow_i16x8_s(first, second)) & ((1 << min(length - x, 16)) - 1);
    for (; changes != 0; changes &= changes - 1) {
      const pixel = start + x + ctz(changes);
      store<i32>(at(from, count), pixel);
      store<i32>(at(to, count++), pixel + step);
    }
  }
  return count;
}

/**
 * Gives each crossing the number of its pair of labels, and returns the number of pairs. `slots` is a hash table of
 * 2^`slotBits` zeros, more than there can be pairs; it holds a pair's number plus one.
 */
export function numberEdges(
  labels: usize,
  from: usize,
  to: usize,
  crossings: i32,
  edgeOfCrossing: usize,
  first: usize,
  second: usize,
  length: usize,
  slots: usize,
  slotBits: i32,
): i32 {
  let count = 0;
  for (let crossing = 0; crossing < crossings; crossing++) {
    const one = load<i32>(at(labels, load<i32>(at(from, crossing))));
    const other = load<i32>(at(labels, load<i32>(at(to, crossing))));
    const low = min(one, other);
    const high = max(one, other);
    let slot = slotOfPair(low, high, slotBits);
    let edge = load<i32>(at(slots, slot)) - 1;
    while (edge >= 0 && (load<i32>(at(first, edge)) != low || load<i32>(at(second, edge)) != high)) {
      slot = (slot + 1) & ((1 << slotBits) - 1);
      edge = load<i32>(at(slots, slot)) - 1;
    }
    if (edge < 0) {
      edge = count++;
      store<i32>(at(slots, slot), count);
      store<i32>(at(first, edge), low);
      store<i32>(at(second, edge), high);
      store<i32>(at(length, edge), 0);
    }
    store<i32>(at(edgeOfCrossing, crossing), edge);
    store<i32>(at(length, edge), load<i32>(at(length, edge)) + 1);
  }
  return count;
}
