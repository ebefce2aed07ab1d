import { at } from '../../kernels/assembly/simd';
import { BAND_SHIFT, EDGE_BYTES } from './bands';

const LOW_BITS = 11;
const LOW_DIGITS = 1 << LOW_BITS;
const HIGH_DIGITS = 1 << (BAND_SHIFT - LOW_BITS);

/** Turns each digit's bytes into the address at which its edges start. */
function placeDigits(counters: usize, digits: i32, target: usize): void {
  for (let digit = 0; digit < digits; digit++) {
    const bytes = load<usize>(at(counters, digit));
    store<usize>(at(counters, digit), target);
    target += bytes;
  }
}

// @inline
function scatter(source: usize, bytes: usize, shift: i32, digits: i32, places: usize): void {
  for (let edge = source; edge < source + bytes; edge += EDGE_BYTES) {
    const both = load<u64>(edge);
    const counter = at(places, ((<i32>both) >>> shift) & (digits - 1));
    const place = load<usize>(counter);
    store<u64>(place, both);
    store<usize>(counter, place + EDGE_BYTES);
  }
}

/** A stable radix sort of one band's edges. `spare` is scratch for as many, and `counters` for 3,072 values. */
export function sortEdges(edges: usize, spare: usize, count: i32, counters: usize): void {
  const bytes = <usize>count * EDGE_BYTES;
  const highCounters = at(counters, LOW_DIGITS);
  memory.fill(counters, 0, (LOW_DIGITS + HIGH_DIGITS) << 2);
  for (let edge = edges; edge < edges + bytes; edge += EDGE_BYTES) {
    const low = at(counters, load<i32>(edge) & (LOW_DIGITS - 1));
    const high = at(highCounters, (load<i32>(edge) >>> LOW_BITS) & (HIGH_DIGITS - 1));
    store<usize>(low, load<usize>(low) + EDGE_BYTES);
    store<usize>(high, load<usize>(high) + EDGE_BYTES);
  }
  placeDigits(counters, LOW_DIGITS, spare);
  scatter(edges, bytes, 0, LOW_DIGITS, counters);
  placeDigits(highCounters, HIGH_DIGITS, edges);
  scatter(spare, bytes, LOW_BITS, HIGH_DIGITS, highCounters);
}
