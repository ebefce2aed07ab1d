// Small files that would take far more memory than their frame.
import { setTimeout } from 'node:timers/promises';
import { describe, expect, onTestFinished, test } from 'vitest';
import { decodeFrame, limitPixels, MAX_PIXELS, parseCamera, PixelLimitError } from '../src/internal';
import { sharpCodecs } from '../src/node/internal';
import { colorImage, colorPng, exrBytes, file, greyPng, grid, npyBytes, SIZE } from './fixtures';

const decode = async (color, depth?, codecs = sharpCodecs) =>
  decodeFrame({ color: file('color', await color), depth: depth && file('depth', await depth) }, codecs);

/** Its header alone is right. Each point has `extra` numbers besides its place and colour. */
function packedCloud(side: number, extra: number) {
  const header = `FIELDS x y z rgb more\nSIZE 4 4 4 4 4\nTYPE F F F U F\nCOUNT 1 1 1 1 ${extra}\nWIDTH ${side}\nHEIGHT ${side}\n`;
  const size = side * side * 4 * (4 + extra);
  const packed = Buffer.alloc(Math.ceil(size / 80));
  const lengths = Buffer.from(Int32Array.of(packed.length, size).buffer);
  return Buffer.concat([Buffer.from(`${header}DATA binary_compressed\n`), lengths, packed]);
}

describe('under limitPixels', () => {
  const small = () => colorPng({ width: 32, height: 24 });

  test.each([
    ['PNG', () => decode(colorPng())],
    ['JPEG', () => decode(colorImage().jpeg().toBuffer())],
    ['WebP', () => decode(colorImage().webp().toBuffer())],
    ['depth in PNG', () => decode(small(), greyPng())],
    ['depth in EXR', () => decode(small(), exrBytes({ Z: grid(() => 2) }))],
    ['depth in npy', () => decode(small(), npyBytes('<f4', [48, 64], new Float32Array(64 * 48).fill(2)))],
    ['a small cloud of many fields', () => decode(packedCloud(16, 200))],
  ])('%s is not decoded', async (_, decoding) => {
    limitPixels(SIZE.width * SIZE.height - 1);
    onTestFinished(() => limitPixels(MAX_PIXELS));
    await expect(decoding()).rejects.toThrow(PixelLimitError);
  });
});

test('refuses a drawing, a cloud that unpacks past the limit, and YAML that nests without end', async () => {
  const drawing = '<svg xmlns="http://www.w3.org/2000/svg" width="64" height="48"/>';
  await expect(decode(drawing)).rejects.toThrow('color: is not readable as an image');
  await expect(decode(packedCloud(4096, 5))).rejects.toThrow('color: unpacks to more than 512 MiB');
  await expect(parseCamera(file('camera', `a: ${'['.repeat(50_000)}`))).rejects.toThrow('nests too deeply');
});

test('leaves no colour being decoded when the depth is refused', async () => {
  let decoding = 0;
  const decodeColor = async (color) => {
    decoding++;
    await setTimeout(30);
    decoding--;
    return sharpCodecs.decodeColor(color);
  };
  const refusal = decode(colorImage().jpeg().toBuffer(), 'no depth', { ...sharpCodecs, decodeColor });
  await expect(refusal).rejects.toThrow('depth: ');
  expect(decoding).toBe(0);
});
