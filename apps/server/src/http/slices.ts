/** Views of the bytes, `length` at a time. */
export function* slicesOf(bytes: Uint8Array, length: number): Generator<Buffer> {
  for (let start = 0; start < bytes.length; start += length) {
    yield Buffer.from(bytes.buffer, bytes.byteOffset + start, Math.min(length, bytes.length - start));
  }
}
