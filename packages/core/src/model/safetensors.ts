// The safetensors format: the header's length in 8 little-endian bytes, a JSON header, then the tensors' bytes.
import * as z from 'zod';
import { mapValues, type NumericArray } from '../collections';
import type { Tensors } from '../stage/learning';

export const ARRAY_TYPES = {
  F32: Float32Array,
  I32: Int32Array,
  U32: Uint32Array,
  I16: Int16Array,
  U16: Uint16Array,
  U8: Uint8Array,
};
type DataType = keyof typeof ARRAY_TYPES;
const DATA_TYPES = Object.keys(ARRAY_TYPES) as DataType[];

const LENGTH_BYTES = 8;
const OPENING_BRACE = 0x7b;

const HEADER = z
  .object({ __metadata__: z.record(z.string(), z.string()).default({}) })
  .catchall(z.object({ dtype: z.enum(DATA_TYPES), data_offsets: z.tuple([z.int().min(0), z.int().min(0)]) }));

export interface TensorFile {
  readonly metadata: Record<string, string>;
  readonly tensors: Tensors;
}

function dataTypeOf(name: string, array: NumericArray): DataType {
  const dataType = DATA_TYPES.find((type) => array instanceof ARRAY_TYPES[type]);
  if (!dataType) throw new TypeError(`"${name}" is not a typed array of a kind that can be stored.`);
  return dataType;
}

export function encodeTensors({ metadata, tensors }: TensorFile): Uint8Array<ArrayBuffer> {
  // Widest elements first, so that every tensor is aligned with no gap before it.
  const ordered = Object.entries(tensors).sort(([, a], [, b]) => b.BYTES_PER_ELEMENT - a.BYTES_PER_ELEMENT);
  const header: Record<string, unknown> = { __metadata__: metadata };
  let size = 0;
  for (const [name, array] of ordered) {
    header[name] = {
      dtype: dataTypeOf(name, array),
      shape: [array.length],
      data_offsets: [size, (size += array.byteLength)],
    };
  }
  const text = new TextEncoder().encode(JSON.stringify(header));
  const headerLength = Math.ceil(text.length / 8) * 8;

  let offset = LENGTH_BYTES + headerLength;
  const bytes = new Uint8Array(offset + size).fill(0x20, LENGTH_BYTES, offset);
  new DataView(bytes.buffer).setBigUint64(0, BigInt(headerLength), true);
  bytes.set(text, LENGTH_BYTES);
  for (const [, array] of ordered) {
    bytes.set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), offset);
    offset += array.byteLength;
  }
  return bytes;
}

/** The tensors are views of `file` where it is aligned. Throws a SyntaxError that says what is wrong with it. */
export function decodeTensors(file: Uint8Array): TensorFile {
  if (file[LENGTH_BYTES] !== OPENING_BRACE) throw new SyntaxError('it is not a safetensors file');
  const bytes = file.byteOffset % 8 === 0 ? file : new Uint8Array(file);
  const start = LENGTH_BYTES + Number(new DataView(bytes.buffer, bytes.byteOffset).getBigUint64(0, true));
  if (start > bytes.length) throw new SyntaxError('it is cut off');

  const { __metadata__: metadata, ...entries } = parseHeader(bytes.subarray(LENGTH_BYTES, start));
  const tensors = mapValues(entries, ({ dtype, data_offsets: [first, end] }) => {
    if (start + end > bytes.length) throw new SyntaxError('it is cut off');
    const width = ARRAY_TYPES[dtype].BYTES_PER_ELEMENT;
    if (end < first || (start + first) % width || (end - first) % width) throw new SyntaxError('its header is damaged');
    return new ARRAY_TYPES[dtype](bytes.buffer as ArrayBuffer, bytes.byteOffset + start + first, (end - first) / width);
  });
  return { metadata, tensors };
}

function parseHeader(text: Uint8Array): z.output<typeof HEADER> {
  try {
    return HEADER.parse(JSON.parse(new TextDecoder().decode(text)));
  } catch {
    throw new SyntaxError('its header is damaged, or is that of another program');
  }
}
