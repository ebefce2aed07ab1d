import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { temporaryFolder } from '@depthcut/testing/node';
import sharp from 'sharp';
import { onTestFinished } from 'vitest';
import { decodeFrame, encodePng } from '../src/internal';
import { sharpCodecs } from '../src/node/internal';

export const SIZE = { width: 64, height: 48 };

export const file = (name, content) => ({ name, bytes: Buffer.from(content) });
export const json = (value, name = 'camera.json') => file(name, JSON.stringify(value));

/** The value at each pixel, row by row. */
export function grid(valueAt, { width, height } = SIZE) {
  return Array.from({ length: width * height }, (_, pixel) => valueAt(pixel % width, Math.floor(pixel / width)));
}

export const colorBytes = (size = SIZE) => Uint8Array.from(grid((x, y) => [3 * x, 4 * y, 200], size).flat());
export const colorImage = (size = SIZE) => sharp(colorBytes(size), { raw: { ...size, channels: 3 } });
export const colorPng = (size = SIZE) => colorImage(size).png().toBuffer();

/** A 16-bit PNG. */
export const greyPng = (valueAt = () => 1500, size = SIZE) =>
  encodePng({ ...size, channels: 1, values: Uint16Array.from(grid(valueAt, size)) });

export async function decodeWithDepth(depth, options = {}, size = SIZE, codecs = sharpCodecs) {
  return decodeFrame(
    { color: file('color.png', await colorPng(size)), depth: file('depth', await depth), ...options },
    codecs,
  );
}

/** Writes the files into a folder, by default a new one, and gives a function that makes paths within it. */
export async function writeFolder(files = {}, folder = temporaryFolder(onTestFinished)) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), await content);
  }
  return (path = '') => join(folder, path);
}

export function frameFiles(name, labelAt) {
  const files = { [`color/${name}.png`]: colorPng(), [`depth/${name}.png`]: greyPng() };
  return labelAt ? { ...files, [`labels/${name}.png`]: greyPng(labelAt) } : files;
}

export const bytesOf = (array) => Buffer.from(array.buffer, array.byteOffset, array.byteLength);
const int32 = (...values) => bytesOf(Int32Array.from(values));

export function npyBytes(descr, shape, array, fortran = false) {
  const header = `{'descr': '${descr}', 'fortran_order': ${fortran ? 'True' : 'False'}, 'shape': (${shape}), }`;
  return Buffer.concat([Buffer.from(`\x93NUMPY\x01\0\x76\0${header.padEnd(117)}\n`, 'latin1'), bytesOf(array)]);
}

export const EXR_FILES = ['rle-float', 'zip-half', 'piz-half', 'piz-float'];
export const readExr = (name) => readFileSync(new URL(`exr/${name}.exr`, import.meta.url));

/** Uncompressed floats. `channels` maps each name, in alphabetical order, to its pixels. */
export function exrBytes(channels, { width, height } = SIZE, bottomUp = false) {
  const attribute = (name, type, value) => [Buffer.from(`${name}\0${type}\0`), int32(value.length), value];
  const list = Object.keys(channels).flatMap((name) => [Buffer.from(`${name}\0`), int32(2, 0, 1, 1)]);
  const blocks = Array.from({ length: height }, (_, row) => {
    const values = Float32Array.from(
      Object.values(channels).flatMap((all) => all.slice(row * width, (row + 1) * width)),
    );
    return Buffer.concat([int32(row, values.byteLength), bytesOf(values)]);
  });
  return Buffer.concat([
    int32(20_000_630, 2),
    ...attribute('channels', 'chlist', Buffer.concat([...list, Buffer.of(0)])),
    ...attribute('compression', 'compression', Buffer.of(0)),
    ...attribute('dataWindow', 'box2i', int32(0, 0, width - 1, height - 1)),
    Buffer.alloc(1 + 8 * height),
    ...(bottomUp ? blocks.reverse() : blocks),
  ]);
}

/** `points` are [x, y, z, packed colour]. */
export function pcdBytes(points, { width, height }, encoding, colorType = 'U') {
  const header = `# .PCD v0.7\nVERSION 0.7\nFIELDS x y z rgb\nSIZE 4 4 4 4\nTYPE F F F ${colorType}\nCOUNT 1 1 1 1\nWIDTH ${width}\nHEIGHT ${height}\nPOINTS ${points.length}\nDATA ${encoding}\n`;
  if (encoding === 'ascii')
    return Buffer.from(header + points.map((point) => point.join(' ').toLowerCase()).join('\n'));
  const value = (point, field) => bytesOf((field < 3 ? Float32Array : Uint32Array).of(point[field]));
  const fields = [0, 1, 2, 3];
  if (encoding === 'binary')
    return Buffer.concat([
      Buffer.from(header),
      ...points.flatMap((point) => fields.map((field) => value(point, field))),
    ]);
  // LZF in which each value is a run of four literal bytes.
  const packed = Buffer.concat(
    fields.flatMap((field) => points.flatMap((point) => [Buffer.of(3), value(point, field)])),
  );
  return Buffer.concat([Buffer.from(header), int32(packed.length, 16 * points.length), packed]);
}

/** A MATLAB 5 file. A value is a list of numbers, a string, or a list of strings. */
export function matBytes(variables) {
  const element = (type, data) => Buffer.concat([int32(type, data.length), data, Buffer.alloc(-data.length & 7)]);
  const matrix = (name, value) => {
    const [arrayClass, data] =
      typeof value === 'string'
        ? [4, element(16, Buffer.from(value))]
        : typeof value[0] === 'string'
          ? [1, Buffer.concat(value.map((text) => matrix('', text)))]
          : [6, element(9, bytesOf(Float64Array.from(value)))];
    return element(
      14,
      Buffer.concat([
        element(6, int32(arrayClass, 0)),
        element(5, int32(1, value.length)),
        element(1, Buffer.from(name)),
        data,
      ]),
    );
  };
  const header = Buffer.from(`${'MATLAB 5.0 MAT-file'.padEnd(124)}\0\x01IM`);
  return Buffer.concat([header, ...Object.entries(variables).map(([name, value]) => matrix(name, value))]);
}
