import type { Planes3, Size } from '@depthcut/core/internal';
import { ByteReader } from '../byte-reader';
import { fileError, viewOf, type InputFile } from '../input-file';
import { checkHolds, checkUnpacked } from '../limits';
import { decompressLzf, MAX_LZF_RATIO } from './lzf';
import { readPcdHeader, type PcdField, type PcdHeader } from './pcd-header';

/** A point for each pixel. */
export interface OrganisedCloud extends Size {
  readonly points: Planes3;
  /** Three bytes a pixel. */
  readonly color?: Uint8Array;
  /** Measured points whose colour was written as "nan", and is black here. */
  readonly colorless: number;
}

/** Reads one field of one point. Packed colour is read as bits, since opaque colours can be NaN as floats. */
interface PointReader {
  number(field: PcdField, point: number): number;
  bits(field: PcdField, point: number): number;
}

/** PCL's format, in any of its three encodings. VIEWPOINT is ignored: the points are in the camera's frame. */
export function decodePcd(file: InputFile): OrganisedCloud {
  const header = readPcdHeader(file);
  const { width, height, fields } = header;
  const axes = ['x', 'y', 'z'].map((axis) => {
    const field = fields.find(({ name, type }) => name === axis && ['F4', 'F8'].includes(type));
    if (!field) throw fileError(file, `has no floating-point field "${axis}".`);
    return field;
  });
  const reader = header.encoding === 'ascii' ? textReader(file, header) : binaryReader(file, header);
  const [x, y, z] = axes.map((field) =>
    new Float32Array(width * height).map((_, point) => reader.number(field, point)),
  );
  const cloud = { width, height, points: [x, y, z] as const, colorless: 0 };
  const packed = fields.find(({ name, bytes }) => /^rgba?$/.test(name) && bytes === 4);
  if (!packed) return cloud;

  const color = new Uint8Array(3 * z.length);
  let lost = 0;
  for (let point = 0; point < z.length; point++) {
    const bits = reader.bits(packed, point);
    if (Number.isNaN(bits) && z[point] > 0) lost++;
    color[3 * point] = bits >> 16;
    color[3 * point + 1] = bits >> 8;
    color[3 * point + 2] = bits;
  }
  return { ...cloud, color, colorless: lost };
}

function binaryReader(file: InputFile, header: PcdHeader): PointReader {
  const count = header.width * header.height;
  const compressed = header.encoding === 'binary_compressed';
  const body = compressed ? decompress(file, header) : header.body;
  checkHolds(file, header, count * header.pointBytes, body.length);
  const view = viewOf(body);
  // A compressed cloud is stored field by field, a plain one point by point.
  const at = (field: PcdField, point: number): number =>
    compressed ? field.offset * count + point * field.bytes : point * header.pointBytes + field.offset;
  return {
    number: (field, point) =>
      field.type === 'F4' ? view.getFloat32(at(field, point), true) : view.getFloat64(at(field, point), true),
    bits: (field, point) => view.getInt32(at(field, point), true),
  };
}

function decompress(file: InputFile, header: PcdHeader): Uint8Array {
  const reader = new ByteReader({ name: file.name, bytes: header.body });
  const [packedBytes, size] = [reader.int32(), reader.int32()];
  const packed = reader.take(packedBytes);
  checkHolds(file, header, size, packedBytes * MAX_LZF_RATIO);
  checkUnpacked(file, size);
  const body = size === header.width * header.height * header.pointBytes && decompressLzf(packed, size);
  if (!body) throw fileError(file, 'is damaged: its compressed points do not match its header.');
  return body;
}

function textReader(file: InputFile, header: PcdHeader): PointReader {
  const count = header.width * header.height;
  // A point takes three numbers and their gaps.
  checkHolds(file, header, 6 * count - 1, header.body.length);
  const body = new TextDecoder().decode(header.body);
  // Where each line starts and ends: a string for each would take several times the file's size.
  const spans = new Uint32Array(2 * count);
  let lines = 0;
  for (const { 0: line, index } of body.matchAll(/\S.*/g)) {
    spans.set([index, index + line.length], 2 * lines);
    if (++lines === count) break;
  }
  checkHolds(file, header, count, lines);
  const word = ({ name, column }: PcdField, point: number): string => {
    const line = body.slice(spans[2 * point], spans[2 * point + 1]);
    const text = line.split(/\s+/, column + 1).at(column) ?? '';
    if (text && (!Number.isNaN(Number(text)) || /^[-+]?(nan|inf)/i.test(text))) return text;
    throw fileError(file, `point ${point + 1} has no number for "${name}".`);
  };
  const float = new Float32Array(1);
  const floatBits = new Int32Array(float.buffer);
  return {
    number: (field, point) => Number(word(field, point)),
    bits(field, point) {
      // Some versions of PCL declare a float but write the whole number.
      const text = word(field, point);
      float[0] = Number(text);
      return /^-?\d+$/.test(text) || Number.isNaN(float[0]) ? Number(text) : floatBits[0];
    },
  };
}
