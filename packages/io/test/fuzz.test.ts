import { createRandom, DepthcutError } from '@depthcut/core/internal';
import { zlibSync } from 'fflate';
import { expect, test } from 'vitest';
import { decodeFrame, decodeIds, encodeMask, parseCamera, parseClasses, parseSplit } from '../src';
import { decodeStoredDepth } from '../src/depth/stored-depth';
import { parseAnnotations } from '../src/import/annotation-file';
import { paintAnnotations } from '../src/import/annotations';
import { parseNyuLists } from '../src/import/nyu-lists';
import { sharpCodecs } from '../src/node/internal';
import { bmpBytes, layeredExrBytes, tiffBytes } from './builders';
import {
  bytesOf,
  colorImage,
  EXR_FILES,
  readExr,
  exrBytes,
  file,
  greyPng,
  grid,
  matBytes,
  npyBytes,
  pcdBytes,
} from './fixtures';

const ROUNDS = Number(process.env.DEPTHCUT_FUZZ_ROUNDS ?? 400);
const size = { width: 4, height: 3 };
const WORDS = [
  '0',
  '-1',
  '1e99',
  '0.5',
  '65536',
  '4294967295',
  '99999999999999999999',
  'null',
  '[]',
  '{}',
  '""',
  'NaN',
  '\n',
  '"',
  '__proto__',
];
const INTEGERS = [0, 1, 255, 4000, 65_535, 0x7fffffff, 0x80000000, 0xffffffff];

/** One to three changes of the kinds that break parsers: stray bytes, extreme numbers, cuts and repeats. */
function mutate(original, random) {
  let bytes = Buffer.from(original);
  const pick = (list) => list[random.below(list.length)];
  for (let changes = 1 + random.below(3); changes > 0 && bytes.length > 4; changes--) {
    const [at, length] = [random.below(bytes.length - 3), 1 + random.below(12)];
    const replace = (start, count, text) =>
      (bytes = Buffer.concat([bytes.subarray(0, start), Buffer.from(text), bytes.subarray(start + count)]));
    const token = pick([...bytes.toString('latin1').matchAll(/[\d.]+|"\w*"/g)]);
    pick([
      () => (bytes[at] = random.below(256)),
      () => (bytes[at] ^= 1 << random.below(8)),
      () => bytes.writeUInt32LE(pick(INTEGERS), at),
      () => bytes.writeUInt32BE(pick(INTEGERS), at),
      () => replace(at, pick([length, Infinity]), ''),
      () => replace(at, 0, bytes.subarray(at, at + length)),
      () => token && replace(token.index, token[0].length, pick(WORDS)),
      () => token && replace(token.index, token[0].length, pick(WORDS)),
    ])();
  }
  return bytes;
}

const codecs = { decodeColor: async () => ({ ...size, data: new Uint8Array(36) }) };
const color = file('color', 'any');
const readDepth = async (depth) => {
  const { frame } = await decodeFrame({ color, depth }, codecs);
  expect(frame.depth.length === 12 && frame.depth.every((metres) => metres >= 0 && metres < Infinity)).toBe(true);
};
const readColor = (input) => decodeFrame({ color: input }, codecs);
const readCamera = async (input) => {
  const { frame } = await decodeFrame(
    { color, depth: file('depth', await greyPng(undefined, size)), camera: await parseCamera(input) },
    codecs,
  );
  expect([frame.camera.fx, frame.camera.fy, frame.camera.cx, frame.camera.cy].every(Number.isFinite)).toBe(true);
};
const readAnnotations = async (input) => {
  const images = (await parseAnnotations(input, [input.bytes]))?.images ?? [];
  for (const image of images) paintAnnotations(image, size, new Map([['a', 1]]), 2);
};

const ones = grid(() => 1, size);
const points = grid((x, y) => [x / 4, y / 4, 1, 255], size);
const camera = { ...size, fx: 4, fy: 4, cx: 1.5, cy: 1 };
const mapping = matBytes({ mapClass: [1, 2], className: ['a', 'b'] });
const compressed = zlibSync(matBytes({ trainNdxs: [1, 2] }).subarray(128));

const PARSERS = {
  PNG: [readDepth, greyPng(undefined, size)],
  'PNG ids': [decodeIds, colorImage(size).png({ palette: true, colours: 4 }).toBuffer()],
  'JPEG and EXIF': [readColor, colorImage(size).withExif({}).withMetadata({ orientation: 6 }).jpeg().toBuffer()],
  PGM: [readDepth, `P5\n# c\n4 3\n65535\n${'\x05\x06'.repeat(12)}`],
  'PGM as text': [readDepth, `P2 4 3 9999\n${'1500 '.repeat(12)}`],
  PFM: [readDepth, Buffer.concat([Buffer.from('Pf\n4 3\n-1.0\n'), bytesOf(Float32Array.from(ones))])],
  npy: [readDepth, npyBytes('<f4', [3, 4], Float32Array.from(ones))],
  EXR: [readDepth, exrBytes({ A: ones, Z: ones }, size)],
  ...Object.fromEntries(EXR_FILES.map((name) => [`EXR ${name}`, [decodeStoredDepth, readExr(name)]])),
  ...Object.fromEntries(
    ['ascii', 'binary', 'binary_compressed'].map((encoding) => [
      `PCD ${encoding}`,
      [readColor, pcdBytes(points, size, encoding)],
    ]),
  ),
  'camera JSON': [
    readCamera,
    JSON.stringify({
      ...camera,
      depthUnit: 0.001,
      up: [0, -1, 0],
      depthCamera: camera,
      depthToColor: [1, 0, 0, 0.05, 0, 1, 0, 0, 0, 0, 1, 0],
    }),
  ],
  'camera YAML': [
    readCamera,
    'color:\n  width: 4\n  height: 3\n  camera_matrix: &k\n    data: [4, 0, 1.5, 0, 4, 1, 0, 0, 1]\n  D: [0.1, 0]\n  other: *k\n',
  ],
  'camera XML': [readCamera, '<s><w>4</w><h>3</h><K><data>4. 0. 2. 0. 4. 1.5 0. 0. 1.</data></K></s>'],
  'camera INI': [readCamera, '[ColorIntrinsic]\nfx=4\nfy=4\ncx=2\ncy=1.5\n[ColorDistortion]\nk1=0.2\n'],
  'Azure Kinect': [
    readCamera,
    JSON.stringify({
      CalibrationInformation: {
        Cameras: [
          {
            Purpose: 'PhotoVideo',
            SensorWidth: 16,
            SensorHeight: 12,
            Intrinsics: { ModelParameters: [0.5, 0.5, 0.6, 0.8] },
          },
        ],
      },
    }),
  ],
  BMP: [readColor, bmpBytes(new Uint8Array(36), size)],
  CSV: [readDepth, '1.5,1.5,1.5,1.5\n'.repeat(3)],
  'EXR in parts': [
    readDepth,
    layeredExrBytes(
      [
        { name: 'a', channels: { R: ones } },
        { name: 'depth', channels: { V: ones }, tile: [3, 2] },
      ],
      size,
    ),
  ],
  'TIFF of doubles': [
    (input) => decodeStoredDepth(input, sharpCodecs),
    tiffBytes(bytesOf(Float64Array.from(ones)), { bits: 64, format: 3 }, size),
  ],
  'camera matrix': [readCamera, '4 0 2\n0 4 1.5\n0 0 1\n'],
  classes: [parseClasses, 'id;name;color;object;from\n0;void;;;0 255\n1;"a;b";#102030;no;1 2\n'],
  split: [parseSplit, 'a\r\n"b";\n# c\n'],
  'MATLAB cells': [parseNyuLists, mapping],
  'compressed MATLAB': [
    parseNyuLists,
    Buffer.concat([matBytes({ testNdxs: [3] }), bytesOf(Int32Array.of(15, compressed.length)), compressed]),
  ],
  COCO: [
    readAnnotations,
    JSON.stringify({
      images: [{ id: 1, file_name: 'a', ...size }],
      categories: [{ id: 1, name: 'a' }],
      annotations: [[[0, 0, 3, 0, 3, 3]], encodeMask(ones, size), { size: [3, 4], counts: [2, 10] }].map(
        (segmentation) => ({ image_id: 1, category_id: 1, segmentation }),
      ),
    }),
  ],
  labelme: [
    readAnnotations,
    JSON.stringify({
      imagePath: 'a',
      imageWidth: 4,
      imageHeight: 3,
      shapes: ['circle', 'line', 'rectangle'].map((shape_type) => ({
        label: 'a',
        shape_type,
        points: [
          [1, 1],
          [2, 3],
        ],
      })),
    }),
  ],
};

test.each(Object.keys(PARSERS))(
  'damaged %s gives a result, or an error that names the file',
  { timeout: 100 * ROUNDS },
  async (kind) => {
    const [parse, pending] = PARSERS[kind];
    const sample = await pending;
    await parse(file('sample', sample));
    const random = createRandom('fuzz', kind);
    let refused = 0;
    for (let round = 0; round < ROUNDS; round++) {
      try {
        await parse(file('sample', mutate(sample, random)));
      } catch (error) {
        if (!(error instanceof DepthcutError)) throw error;
        expect(error.message).toMatch(/sample|^depth: /);
        refused++;
      }
    }
    expect(refused).toBeGreaterThan(0);
  },
);
