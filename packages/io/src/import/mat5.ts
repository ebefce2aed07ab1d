import { ByteReader } from '../byte-reader';
import { asciiAt, damagedError, fileError, type InputFile } from '../input-file';

/** Numbers in MATLAB's order, text, a cell array, or the fields of one struct. */
export type MatValue =
  { numbers: number[] } | { text: string } | { cells: MatValue[] } | { fields: Map<string, MatValue> };

const HEADER_BYTES = 128;
/** Split lists and class mappings are a few kilobytes. */
const MAX_BYTES = 1 << 22;
const MAX_NESTING = 8;
const [MATRIX, COMPRESSED, UTF8] = [14, 15, 16];
const [CELL_CLASS, STRUCT_CLASS, TEXT_CLASS] = [1, 2, 4];
/** The arrays that hold each type of element. */
const ELEMENTS = new Map(
  Object.entries({
    1: Int8Array,
    2: Uint8Array,
    3: Int16Array,
    4: Uint16Array,
    5: Int32Array,
    6: Uint32Array,
    7: Float32Array,
    9: Float64Array,
    17: Uint16Array,
  }),
);

/** The variables of a small MATLAB file of version 5 to 7. */
export async function parseMat5(file: InputFile): Promise<Map<string, MatValue>> {
  const reader = new ByteReader(file);
  if (!asciiAt(reader.take(HEADER_BYTES), 0, HEADER_BYTES).endsWith('\0\x01IM')) {
    throw fileError(file, 'is not a little-endian MATLAB file of version 5 to 7.');
  }
  const { unzlibSync } = await import('fflate');
  const variables = new Map<string, MatValue>();
  for (let room = MAX_BYTES; reader.remaining > 0;) {
    let element = readElement(reader);
    if (element.type === COMPRESSED && file.bytes.length <= MAX_BYTES) {
      try {
        const bytes = unzlibSync(element.content.file.bytes, { out: new Uint8Array(room + 1) });
        room -= bytes.length;
        if (room >= 0) element = readElement(new ByteReader({ name: file.name, bytes }));
      } catch (error) {
        throw damagedError(file, 'a MATLAB file', error);
      }
    }
    if (room < 0 || file.bytes.length > MAX_BYTES) {
      throw fileError(
        file,
        'is too large for a split list or a class mapping. Frames are read from version 7.3 files only.',
      );
    }
    if (element.type === MATRIX) variables.set(...readMatrix(element.content, 0));
  }
  return variables;
}

function readElement(reader: ByteReader): { type: number; content: ByteReader } {
  const tag = reader.int32();
  // An element of up to four bytes has its length in the tag's upper half.
  const isSmall = tag >>> 16 !== 0;
  const [type, length] = [tag & 0xffff, isSmall ? tag >>> 16 : reader.int32()];
  const content = reader.section(length);
  const padding = isSmall ? 4 - length : -length & 7;
  if (type !== COMPRESSED) reader.take(Math.min(padding, reader.remaining));
  return { type, content };
}

function readNumbers(reader: ByteReader): number[] {
  const { type, content } = readElement(reader);
  const { bytes } = content.file;
  if (type === UTF8) return Array.from(new TextDecoder().decode(bytes), (character) => character.charCodeAt(0));
  const Elements = ELEMENTS.get(String(type));
  if (!Elements || bytes.length % Elements.BYTES_PER_ELEMENT !== 0)
    throw fileError(reader.file, `holds data of type ${type}, which is not read.`);
  return [...new Elements(new Uint8Array(bytes).buffer)];
}

function textOf(codes: number[]): string {
  return codes.map((code) => String.fromCharCode(code)).join('');
}

function readMatrix(reader: ByteReader, nesting: number): [name: string, value: MatValue] {
  if (reader.remaining === 0) return ['', { numbers: [] }];
  if (nesting > MAX_NESTING) throw fileError(reader.file, 'nests its cells too deeply.');
  const arrayClass = readNumbers(reader)[0] & 0xff;
  const count = readNumbers(reader).reduce((product, side) => product * side, 1);
  const name = textOf(readNumbers(reader));
  const child = (): MatValue => readMatrix(readElement(reader).content, nesting + 1)[1];
  if (arrayClass === CELL_CLASS) {
    const cells: MatValue[] = [];
    while (cells.length < count) cells.push(child());
    return [name, { cells }];
  }
  if (arrayClass === STRUCT_CLASS) {
    const [nameLength] = readNumbers(reader);
    const names = textOf(readNumbers(reader));
    const fields = new Map<string, MatValue>();
    for (let at = 0; nameLength >= 1 && count > 0 && at < names.length; at += nameLength) {
      fields.set(names.slice(at, at + nameLength).split('\0')[0], child());
    }
    return [name, { fields }];
  }
  const numbers = readNumbers(reader);
  return [name, arrayClass === TEXT_CLASS ? { text: textOf(numbers) } : { numbers }];
}
