import { InputError } from '@depthcut/core';
import sharp from 'sharp';
import { describe, expect, test, vi } from 'vitest';
import { decodeFrame, decodeIds, encodePng } from '../src/internal';
import { assemblePng, pngChunk } from '../src/images/png-chunks';
import { readFrame, readFrameWithReport, sharpCodecs } from '../src/node/internal';
import { bmpBytes } from './builders';
import {
  colorBytes,
  colorImage,
  colorPng,
  decodeWithDepth,
  exrBytes,
  file,
  greyPng,
  grid,
  npyBytes,
  pcdBytes,
  SIZE,
  writeFolder,
} from './fixtures';

const decodeColorOnly = async (bytes, codecs = sharpCodecs) =>
  (await decodeFrame({ color: file('color', await bytes) }, codecs)).frame;

describe('colour', () => {
  test('is exact from RGBA, WebP, TIFF, PPM and npy', async () => {
    const rgb = colorBytes();
    const images = [
      colorImage().ensureAlpha(0.5).png().toBuffer(),
      colorImage().webp({ lossless: true }).toBuffer(),
      colorImage().tiff({ compression: 'lzw' }).toBuffer(),
      Buffer.concat([Buffer.from('P6 64 48 255\n'), colorBytes()]),
      `P3 64 48 1023\n${Array.from(colorBytes(), (value) => Math.round((value * 1023) / 255)).join(' ')}`,
      npyBytes('|u1', [48, 64, 3], colorBytes()),
      npyBytes(
        '<f4',
        [3, 48, 64],
        new Float32Array(3 * 64 * 48).map((_, at) => rgb[3 * (at % 3072) + Math.floor(at / 3072)] / 255),
      ),
    ];
    for (const image of images) expect((await decodeColorOnly(image)).color).toEqual(colorBytes());
  });

  test.each([{ bits: 24 }, { bits: 32, topDown: true }, { bits: 8 }])('is exact from a BMP of %j', async (layout) => {
    const size = { width: 7, height: 5 };
    expect((await decodeColorOnly(bmpBytes(colorBytes(size), size, layout))).color).toEqual(colorBytes(size));
  });

  test.each([
    [1, Uint8Array, 77],
    [2, Uint8Array, 77],
    [1, Uint16Array, 77 * 257],
  ])('is made from grey of %i channels', async (channels, Values, level) => {
    const frame = await decodeColorOnly(
      encodePng({ ...SIZE, channels, values: new Values(channels * 64 * 48).fill(level) }),
    );
    expect(frame.color).toEqual(new Uint8Array(3 * 64 * 48).fill(77));
    expect(frame.depth).toBeUndefined();
  });

  test.each([
    [6, [-1, 0, 0]],
    [3, [0, 1, 0]],
    [8, [1, 0, 0]],
    [1, undefined],
  ])('with EXIF orientation %i stays as stored, and tells its top', async (orientation, roughUp) => {
    for (const format of ['jpeg', 'png', 'webp']) {
      const frame = await decodeColorOnly(colorImage().withMetadata({ orientation }).toFormat(format).toBuffer());
      expect(frame).toMatchObject(SIZE);
      expect(frame.color[3 * 63]).toBeGreaterThan(170);
      expect(frame.camera.roughUp).toEqual(roughUp);
    }
  });

  test("is not turned by a decoder that obeys EXIF, as a browser's does", async () => {
    const turning = {
      async decodeColor({ bytes }) {
        const { data, info } = await sharp(bytes, { autoOrient: true })
          .ensureAlpha()
          .raw()
          .toBuffer({ resolveWithObject: true });
        return { ...info, data };
      },
    };
    for (const [orientation, format] of [
      [6, 'jpeg'],
      [3, 'jpeg'],
      [6, 'png'],
    ]) {
      const tagged = await colorImage().withMetadata({ orientation }).toFormat(format).toBuffer();
      expect(await decodeColorOnly(tagged, turning)).toEqual(await decodeColorOnly(tagged));
    }
  });
});

describe('ids', () => {
  test('of 16 bits survive writing and reading, in Node and in a browser', async () => {
    const values = Uint16Array.of(0, 1, 255, 256, 1234, 65_535);
    const png = file('a.png', await encodePng({ width: 6, height: 1, channels: 1, values }));
    for (const codecs of [sharpCodecs, {}]) expect((await decodeIds(png, codecs)).ids).toEqual(values);
  });

  test('in colours or in a JPEG are refused', async () => {
    await expect(decodeIds(file('a.png', await colorPng()))).rejects.toThrow('a.png: holds colours, not ids');
    await expect(decodeIds(file('a.png', await colorImage().jpeg().toBuffer()))).rejects.toThrow(
      'a.png: is JPEG, not PNG',
    );
  });
});

test('each kind of bad pair has its own message', async () => {
  const half = async (bytes) => (await bytes).subarray(0, (await bytes).length - 40);
  const at = await writeFolder({
    'color.png': colorPng(),
    'depth.png': greyPng(),
    'cut.png': half(greyPng((x, y) => 1000 + x * y)),
    'cut.jpg': half(colorImage().jpeg().toBuffer()),
    'square.png': greyPng(undefined, { width: 32, height: 32 }),
    'turned.png': greyPng(undefined, { width: 48, height: 64 }),
    'empty.png': '',
    'text.png': 'Not found',
  });
  const cases = [
    ['color.png', 'missing.png', 'missing.png: there is no such file'],
    ['color.png', '', ': is a folder'],
    ['color.png', 'cut.png', 'cut.png: is cut off'],
    ['cut.jpg', 'depth.png', 'cut.jpg: is cut off'],
    ['color.png', 'empty.png', 'empty.png: is empty'],
    ['color.png', 'text.png', 'text.png: is not a depth map'],
    ['text.png', 'depth.png', 'text.png: is not readable as an image'],
    ['color.png', 'square.png', /square.png: is 32x32, but .*color.png is 64x48, another shape/],
    ['color.png', 'turned.png', 'One was turned'],
    ['depth.png', 'color.png', 'they are swapped'],
    ['depth.png', 'depth.png', 'is given as both'],
  ];
  for (const [color, depth, message] of cases) {
    const reading = readFrame({ color: at(color), depth: at(depth) });
    await expect(reading).rejects.toThrow(message);
    await expect(reading).rejects.toBeInstanceOf(InputError);
  }
});

describe('sizes', () => {
  test('a frame of one pixel is read', async () => {
    const size = { width: 1, height: 1 };
    expect((await decodeWithDepth(greyPng(undefined, size), {}, size)).frame.depth).toEqual(Float32Array.of(1.5));
  });

  test.each([
    [4000, /is cut off|ends early/],
    [60_000, /above the limit/],
  ])('a header that claims %i a side is refused before decoding', async (side, message) => {
    const size = { width: side, height: side };
    const exr = exrBytes({ Y: [1] }, { width: 1, height: 1 });
    for (const offset of [8, 12]) exr.writeInt32LE(side, exr.indexOf('box2i') + 10 + offset);
    const claims = [
      assemblePng({ ...size, bits: 16, channels: 1 }, [pngChunk('IDAT', new Uint8Array(99))]),
      `P5 ${side} ${side} 65535\n1234`,
      `Pf ${side} ${side} -1\n1234`,
      npyBytes('<f4', [side, side], new Float32Array(4)),
      pcdBytes([[0, 0, 1, 0]], size, 'binary'),
      pcdBytes([[0, 0, 1, 0]], size, 'ascii'),
      exr,
    ];
    const codecs = { ...sharpCodecs, decodeRaster: vi.fn(sharpCodecs.decodeRaster) };
    for (const claim of claims) await expect(decodeWithDepth(claim, {}, SIZE, codecs)).rejects.toThrow(message);
    expect(codecs.decodeRaster.mock.calls.filter(([{ name }]) => name === 'depth')).toEqual([]);
  });

  test.each([4, 0.5])(
    'depth that is %f times coarser is resampled without blending holes or surfaces',
    async (factor) => {
      const size = { width: 64 / factor, height: 48 / factor };
      const depth = greyPng((x, y) => (x < 3 && y < 3 ? 0 : x < size.width / 2 ? 2000 : 3000), size);
      const { frame, report } = await decodeWithDepth(depth);
      expect(frame.depth).toHaveLength(64 * 48);
      expect(new Set(Array.from(frame.depth, (value) => value.toFixed(3)))).toEqual(
        new Set(['0.000', '2.000', '3.000']),
      );
      expect(report.depth).toMatchObject({ alignment: 'resampled', stored: size });
    },
  );
});

test('a camera.json beside the input, or in its dataset, is found', async () => {
  const camera = (fx) => JSON.stringify({ ...SIZE, fx, fy: fx, cx: 31.5, cy: 23.5, depthUnit: 0.002 });
  const at = await writeFolder({
    'camera.json': camera(50),
    'cameras/b.json': camera(60),
    'a.png': colorPng(),
    'color/a.png': colorPng(),
    'color/b.png': colorPng(),
    'other/a.png': colorPng(),
    'd.png': greyPng(),
  });
  const read = (color) => readFrameWithReport({ color: at(color), depth: at('d.png') });
  for (const [color, fx] of [
    ['a.png', 50],
    ['color/a.png', 50],
    ['color/b.png', 60],
  ]) {
    const { frame, report } = await read(color);
    expect([frame.camera.fx, frame.depth[0], report.warnings]).toEqual([fx, 3, []]);
  }
  const { frame, report } = await read('other/a.png');
  expect(2 * Math.atan(32 / frame.camera.fx)).toBeCloseTo((63 * Math.PI) / 180);
  expect(report.warnings).toEqual([expect.stringContaining('assuming 63°')]);
});

test('unregistered depth of the same size is registered', async () => {
  const intrinsics = (fx) => ({ ...SIZE, fx, fy: fx, cx: 31.5, cy: 23.5 });
  const depthToColor = {
    rotation: [
      [1, 0, 0],
      [0, 1, 0],
      [0, 0, 1],
    ],
    translation: [0.05, 0, 0],
  };
  const isBox = (x, y) => Math.abs(x - 31.5) < 6 && Math.abs(y - 23.5) < 6;
  const depth = greyPng((x, y) => (isBox(x, y) ? 1000 : 3000));
  const { frame, report } = await decodeWithDepth(depth, {
    camera: { ...intrinsics(120), depthCamera: intrinsics(60), depthToColor },
  });
  // The box spans ±0.1 m, so −6 to 18 pixels from the middle. To its left lies wall that the depth camera did not see.
  const row = grid((x) => (x >= 26 && x < 50 ? 1 : x >= 22 && x < 26 ? 0 : 3), { width: 64, height: 1 });
  expect(Array.from(frame.depth.subarray(24 * 64, 25 * 64), (value) => Number(value.toFixed(3)))).toEqual(row);
  expect(report.depth.alignment).toBe('registered');
});
