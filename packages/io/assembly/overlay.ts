import { at } from '../../kernels/assembly/simd';

const VECTOR_BYTES = 16;
/** All but the lowest bit of each of three bytes, so that halving one does not spill into the next. */
const HIGH_BITS = 0xfefefe;

// @inline
function storeRgb(color: usize, pixel: i32, rgb: i32): void {
  store<u16>(color + 3 * pixel, <u16>rgb);
  store<u8>(color + 3 * pixel, <u8>(rgb >> 16), 2);
}

/** Mixes each pixel half and half with the tint of its 16-bit label, and counts it. A tint is 0xbbggrr, or −1 for none. */
export function tintByLabel(
  color: usize,
  labels: usize,
  count: i32,
  tints: usize,
  tintCount: i32,
  pixelsOfLabel: usize,
): void {
  for (let start = 0, end = 0; start < count; start = end) {
    const label = <i32>load<u16>(labels + 2 * start);
    while (end < count && <i32>load<u16>(labels + 2 * end) == label) end++;
    const tint = label < tintCount ? load<i32>(at(tints, label)) : -1;
    if (tint < 0) continue;
    store<i32>(at(pixelsOfLabel, label), load<i32>(at(pixelsOfLabel, label)) + end - start);
    for (let pixel = start; pixel < end; pixel++) {
      const rgb = load<i32>(color + 3 * pixel);
      storeRgb(color, pixel, (rgb & tint) + (((rgb ^ tint) & HIGH_BITS) >> 1));
    }
  }
}

/** Paints the pixels whose id differs from the one to the right or below. An id has `idBytes`, 2 or 4. */
export function outlineIds(color: usize, ids: usize, idBytes: i32, width: i32, height: i32, rgb: i32): void {
  const lanes = VECTOR_BYTES / idBytes;
  for (let row = 0; row < height; row++) {
    const below = row + 1 < height ? width * idBytes : 0;
    for (let left = 0; left < width; left += lanes) {
      const address = ids + (row * width + left) * idBytes;
      const own = v128.load(address);
      const rightChanges = i8x16.bitmask(i8x16.ne(own, v128.load(address + idBytes)));
      const downChanges = i8x16.bitmask(i8x16.ne(own, v128.load(address + below)));
      if ((rightChanges | downChanges) == 0) continue;
      for (let column = left; column < min(left + lanes, width); column++) {
        const changes = column + 1 < width ? rightChanges | downChanges : downChanges;
        if ((changes >> ((column - left) * idBytes)) & ((1 << idBytes) - 1)) storeRgb(color, row * width + column, rgb);
      }
    }
  }
}
