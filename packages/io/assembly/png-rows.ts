const UP_FILTER: u8 = 2;

/**
 * PNG's rows under its Up filter: a filter byte, then each byte less the one above. Samples of two bytes are turned
 * big-endian. A row of zeros must lie before `samples`.
 */
export function filterRows(samples: usize, rowBytes: usize, height: i32, sampleBytes: i32, rows: usize): void {
  const order = v128.xor(
    i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15),
    i8x16.splat(<i8>(sampleBytes - 1)),
  );
  for (let row = 0; row < height; row++, samples += rowBytes, rows += rowBytes + 1) {
    store<u8>(rows, UP_FILTER);
    for (let at: usize = 0; at < rowBytes; at += 16) {
      const change = i8x16.sub(v128.load(samples + at), v128.load(samples + at - rowBytes));
      v128.store(rows + at, v128.swizzle(change, order), 1);
    }
  }
}
