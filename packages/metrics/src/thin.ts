/** For each way the eight neighbours can be set (bit 0 is east, then anticlockwise): may the pixel go in this pass? */
function removable(pass: 0 | 1): Uint8Array {
  return new Uint8Array(256).map((_, code) => {
    const has = (neighbour: number): boolean => ((code >> (neighbour % 8)) & 1) === 1;
    const count = (test: (side: number) => boolean): number => [0, 2, 4, 6].filter(test).length;
    const strokes = count((side) => !has(side) && (has(side + 1) || has(side + 2)));
    const thickness = Math.min(
      count((side) => has(side) || has(side + 1)),
      count((side) => has(side + 1) || has(side + 2)),
    );
    const side = 4 * pass;
    const isShielded = (has(side + 1) || has(side + 2) || !has(side + 7)) && has(side);
    return Number(strokes === 1 && thickness >= 2 && thickness <= 3 && !isShielded);
  });
}

const PASSES = [removable(0), removable(1)];

/**
 * Thins the set pixels of `mask` to lines, in place, by Guo and Hall's two passes, and returns those that are left.
 * `pixels` lists them all, and is used up. The mask has a blank margin of one pixel.
 */
export function thin(mask: Uint8Array, width: number, pixels: Int32Array): Int32Array {
  const doomed = new Int32Array(pixels.length);
  let count = pixels.length;
  for (let pass = 0, idle = 0; idle < PASSES.length; pass++) {
    const table = PASSES[pass % PASSES.length];
    let kept = 0;
    let removed = 0;
    for (let index = 0; index < count; index++) {
      const pixel = pixels[index];
      const [above, below] = [pixel - width, pixel + width];
      const upper = mask[pixel + 1] | (mask[above + 1] << 1) | (mask[above] << 2) | (mask[above - 1] << 3);
      const lower = mask[pixel - 1] | (mask[below - 1] << 1) | (mask[below] << 2) | (mask[below + 1] << 3);
      if (table[upper | (lower << 4)]) doomed[removed++] = pixel;
      else pixels[kept++] = pixel;
    }
    for (let index = 0; index < removed; index++) mask[doomed[index]] = 0;
    count = kept;
    idle = removed > 0 ? 0 : idle + 1;
  }
  return pixels.subarray(0, count);
}
