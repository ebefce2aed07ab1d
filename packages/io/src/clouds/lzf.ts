/** Three bytes of LZF stand for at most 264. */
export const MAX_LZF_RATIO = 88;

const MAX_LITERAL_CODE = 31;
const LONG_MATCH = 7;

/** Marc Lehmann's LZF, as PCL compresses clouds. Undefined unless the data gives exactly `size` bytes. */
export function decompressLzf(input: Uint8Array, size: number): Uint8Array | undefined {
  const output = new Uint8Array(size);
  let written = 0;
  for (let at = 0; at < input.length;) {
    const code = input[at++];
    if (code <= MAX_LITERAL_CODE) {
      if (at + code >= input.length || written + code >= size) return undefined;
      for (const end = at + code; at <= end;) output[written++] = input[at++];
      continue;
    }
    const length = (code >> 5) + (code >> 5 === LONG_MATCH ? input[at++] : 0) + 2;
    let from = written - ((code & MAX_LITERAL_CODE) << 8) - input[at++] - 1;
    if (at > input.length || from < 0 || written + length > size) return undefined;
    for (const end = written + length; written < end;) output[written++] = output[from++];
  }
  return written === size ? output : undefined;
}
