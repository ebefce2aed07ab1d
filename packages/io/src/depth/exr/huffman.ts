import type { ByteReader } from '../../byte-reader';

const MAX_CODE_BITS = 58;
const MAX_SYMBOL = 65_536;
/** In the table of code lengths, values from 59 stand for runs of 2 to 5 unused symbols, and 63 for 6 or more. */
const [SHORT_GAP, LONG_GAP] = [59, 63];

/** Reads from each byte's highest bit down. */
class BitReader {
  private at = 0;

  constructor(private readonly bytes: Uint8Array) {}

  bits(count: number): number {
    if (this.at + count > 8 * this.bytes.length) throw new Error('its codes end early');
    let value = 0;
    for (const end = this.at + count; this.at < end; this.at++)
      value = (value << 1) | ((this.bytes[this.at >> 3] >> (~this.at & 7)) & 1);
    return value;
  }

  skipToByte(): void {
    this.at += -this.at & 7;
  }
}

/** OpenEXR's canonical Huffman code, whose last symbol means "repeat the value before". */
export function decodeHuffman(reader: ByteReader, count: number): Uint16Array {
  const [firstSymbol, repeatSymbol] = [reader.int32(), reader.int32(), reader.int32(), reader.int32(), reader.int32()];
  if (firstSymbol < 0 || repeatSymbol > MAX_SYMBOL) throw new Error('its code table is invalid');
  const stream = new BitReader(reader.take(reader.remaining));
  const symbolsOfLength = Array.from({ length: MAX_CODE_BITS + 1 }, (): number[] => []);
  for (let symbol = firstSymbol; symbol <= repeatSymbol;) {
    const length = stream.bits(6);
    if (length < SHORT_GAP) symbolsOfLength[length].push(symbol++);
    else symbol += length === LONG_GAP ? stream.bits(8) + 6 : length - SHORT_GAP + 2;
  }
  stream.skipToByte();

  // The longest codes take the lowest numbers.
  const firstCodes = new Int32Array(MAX_CODE_BITS + 1);
  for (let length = MAX_CODE_BITS; length > 1; length--)
    firstCodes[length - 1] = (firstCodes[length] + symbolsOfLength[length].length) >> 1;
  const nextSymbol = (): number => {
    for (let length = 1, code = 0; length <= MAX_CODE_BITS; length++) {
      code = 2 * code + stream.bits(1);
      const index = code - firstCodes[length];
      if (index >= 0 && index < symbolsOfLength[length].length) return symbolsOfLength[length][index];
    }
    throw new Error('it holds an unknown code');
  };

  const values = new Uint16Array(count);
  for (let written = 0; written < count;) {
    const symbol = nextSymbol();
    if (symbol === repeatSymbol) values.fill(values[written - 1], written, (written += stream.bits(8)));
    else values[written++] = symbol;
  }
  return values;
}
