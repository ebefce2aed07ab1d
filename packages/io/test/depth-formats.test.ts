import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { decodeFrame, describeDepth } from '../src/internal';
import { sharpCodecs } from '../src/node/internal';
import { layeredExrBytes, tiffBytes } from './builders';
import {
  bytesOf,
  colorImage,
  decodeWithDepth,
  EXR_FILES,
  readExr,
  exrBytes,
  file,
  greyPng,
  grid,
  npyBytes,
  pcdBytes,
  SIZE,
} from './fixtures';

const millimetresAt = (x, y) => (x === 3 && y === 1 ? 0 : 1000 + 7 * x + 31 * y);
const millimetres = grid(millimetresAt);
const metres = millimetres.map((value) => value / 1000);
const withHoles = (hole) => metres.map((value) => value || hole);
const bigEndian = () => bytesOf(Uint16Array.from(millimetres)).swap16();
const bottomUp = (values) => grid((x, y) => values[(SIZE.height - 1 - y) * SIZE.width + x]);
const byColumns = (values) => grid((y, x) => values[y * SIZE.width + x], { width: SIZE.height, height: SIZE.width });
const join = (header, body) => Buffer.concat([Buffer.from(header), body]);
const raw = (values) => sharp(values, { raw: { ...SIZE, channels: 1 } });
const [zeros, ones, other] = [0, 1, 0.3].map((value) => grid(() => value));
const rowsOf = (values) => Array.from({ length: 48 }, (_, row) => values.slice(64 * row, 64 * row + 64));
const table = (values, delimiter) =>
  rowsOf(values)
    .map((row) => row.join(delimiter))
    .join('\r\n');

/** TIFF's predictor 3: a row's bytes by significance, each less the one before. */
function predicted(values) {
  const rows = rowsOf(values).map((row) => {
    const bytes = bytesOf(Float64Array.from(row)).swap64();
    return bytes.map((_, at) => bytes[(at % 64) * 8 + (at >> 6)]).map((byte, at, all) => byte - (all[at - 1] ?? 0));
  });
  return Buffer.concat(rows);
}

const FORMATS = {
  'TIFF of doubles': () => tiffBytes(bytesOf(Float64Array.from(metres)), { bits: 64, format: 3 }),
  'TIFF of predicted doubles': () => tiffBytes(predicted(metres), { bits: 64, format: 3, predictor: 3 }),
  'TIFF of signed integers': () => tiffBytes(bytesOf(Int16Array.from(millimetres)), { bits: 16, format: 2 }),
  'TIFF whose white is zero': () =>
    tiffBytes(bytesOf(Uint16Array.from(millimetres)), { bits: 16, format: 1, photometric: 0 }),
  raw: () => bytesOf(Uint16Array.from(millimetres)),
  'raw floats': () => bytesOf(Float32Array.from(metres)),
  'CSV of metres': () => table(withHoles('nan'), ','),
  'CSV with decimal commas': () => `\uFEFF${table(metres, ';').replaceAll('.', ',')}`,
  'CSV of pandas': () => [['', ...Array(64).keys()], ...rowsOf(metres).map((row, index) => [index, ...row])].join('\n'),
  'text of millimetres': () => table(millimetres, ' '),
  'EXR with depth in red': () => exrBytes({ A: ones, B: zeros, G: zeros, R: metres }),
  'EXR with depth in alpha': () => exrBytes({ A: metres, B: other, G: zeros, R: ones }),
  "EXR with Blender's passes": () =>
    exrBytes({
      'L.Denoising Depth.Z': other,
      'L.Denoising Normal.X': other,
      'L.Denoising Normal.Z': other,
      'L.Depth.Z': metres,
      'L.Mist.Z': other,
    }),
  "EXR with Unreal's centimetres": () =>
    exrBytes({
      B: other,
      'FinalImageMovieRenderQueue_WorldDepth.R': metres.map((value) => 100 * value),
      G: other,
      R: other,
    }),
  'EXR in tiles': () => layeredExrBytes([{ channels: { A: ones, Z: metres }, tile: [20, 20] }]),
  'EXR in parts': () =>
    layeredExrBytes([
      { name: 'rgba', channels: { R: other } },
      { name: 'depth', channels: { V: metres }, tile: [32, 32] },
    ]),
  'EXR with overscan': () =>
    layeredExrBytes(
      [
        {
          channels: { Z: grid((x, y) => metres[(y - 2) * 64 + x - 3] ?? 0, { width: 70, height: 52 }) },
          display: [3, 2, 66, 49],
        },
      ],
      { width: 70, height: 52 },
    ),
  PNG: () => greyPng(millimetresAt),
  'interlaced PNG': () =>
    raw(Uint16Array.from(millimetres)).toColourspace('grey16').png({ progressive: true }).toBuffer(),
  'PNG of three equal channels': () =>
    sharp(Uint16Array.from(millimetres.flatMap((value) => [value, value, value])), { raw: { ...SIZE, channels: 3 } })
      .toColourspace('rgb16')
      .png()
      .toBuffer(),
  TIFF: () => raw(Uint16Array.from(millimetres)).toColourspace('grey16').tiff({ compression: 'lzw' }).toBuffer(),
  PGM: () => join('P5\n# a comment\n64 48\n65535\n', bigEndian()),
  'PGM from Windows': () => join('P5\r\n64 48\r\n65535\r\n', bigEndian()),
  'PGM as text': () => `P2 64 48 9999\n${millimetres.join(' ')}`,
  PFM: () => join('Pf\n64 48\n-1.0\n', bytesOf(Float32Array.from(bottomUp(withHoles(Infinity))))),
  'big-endian PFM': () => join('Pf\n64 48\n1.0\n', bytesOf(Float32Array.from(bottomUp(withHoles(-1)))).swap32()),
  'EXR with Y': () => exrBytes({ Y: withHoles(NaN) }),
  'EXR with R alone, stored bottom up': () => exrBytes({ R: metres }, SIZE, true),
  'EXR with Z beside colour': () => exrBytes({ B: grid(() => 0.1), G: grid(() => 0.2), R: grid(() => 0.3), Z: metres }),
  'npy of floats': () => npyBytes('<f4', [48, 64, 1], Float32Array.from(withHoles(NaN))),
  'npy of doubles in Fortran order': () => npyBytes('<f8', [48, 64], Float64Array.from(byColumns(metres)), true),
  'npy of 64-bit integers in a batch': () => npyBytes('<i8', [1, 48, 64], BigInt64Array.from(millimetres, BigInt)),
  PCD: () =>
    pcdBytes(
      withHoles(NaN).map((z) => [0, 0, z, 0]),
      SIZE,
      'binary',
    ),
};

test.each(Object.keys(FORMATS))('%s gives the same metres and holes, and the unit multiplies', async (format) => {
  const { frame, report } = await decodeWithDepth(FORMATS[format]());
  expect([...frame.depth].map((value) => Math.round(value * 1e5) / 100)).toEqual(millimetres);
  const doubled = await decodeWithDepth(FORMATS[format](), { depthUnit: 2 * report.depth.unit.metres });
  expect(doubled.frame.depth).toEqual(frame.depth.map((value) => 2 * value));
});

test.each(EXR_FILES)("OpenCV's %s EXR is exact", async (name) => {
  const size = { width: 21, height: 39 };
  const { frame } = await decodeWithDepth(readExr(name), {}, size);
  expect([...frame.depth]).toEqual(grid((x, y) => (x < 9 && y < 9 ? 0 : 1 + (x >> 1) / 64 + y / 32), size));
});

test.each([
  [() => layeredExrBytes([{ channels: { Z: metres }, compression: 8 }]), 'DWAA compression'],
  [
    () => exrBytes({ 'Left.Depth.Z': metres, 'Right.Depth.Z': metres }),
    'several depth layers (Left.Depth, Right.Depth)',
  ],
  [() => exrBytes({ 'L.Normal.X': other, 'L.Normal.Z': other }), 'none is named Z or depth'],
  [() => table(metres.with(64 * 40, 'far'), ','), 'line 41 has "far"'],
  [() => 'Frame Info: \nType,Depth\n', 'the .raw file beside it'],
])('depth that cannot be read is refused with its cause (%#)', async (build, cause) => {
  await expect(decodeWithDepth(build())).rejects.toThrow(cause);
});

test('a browser reads the same depth with only a colour decoder', async () => {
  const browser = { decodeColor: async () => ({ ...SIZE, data: new Uint8ClampedArray(4 * 64 * 48).fill(9) }) };
  for (const format of Object.keys(FORMATS).filter((name) => !name.startsWith('TIFF'))) {
    const { frame } = await decodeWithDepth(FORMATS[format](), {}, SIZE, browser);
    expect(frame.depth).toEqual((await decodeWithDepth(FORMATS[format]())).frame.depth);
    expect(frame.color).toEqual(new Uint8Array(3 * 64 * 48).fill(9));
  }
  await expect(decodeWithDepth(FORMATS.TIFF(), {}, SIZE, browser)).rejects.toThrow('depth: is TIFF');
});

describe('the unit', () => {
  test.each([
    [1000, 0.001],
    [4000, 0.00025],
    [10_000, 0.0001],
  ])('%i steps of %f m are a wall at 1 m', async (stored, depthUnit) => {
    const { frame, report } = await decodeWithDepth(
      greyPng(() => stored),
      { depthUnit },
    );
    expect(new Set(frame.depth)).toEqual(new Set([1]));
    expect(describeDepth(report)).toBe(`Depth unit ${depthUnit} m (as given), median distance 1.00 m`);
  });

  test('comes from the option, else the camera, else is assumed', async () => {
    const camera = { name: 'c.json', depthUnit: 0.0005 };
    const unitWith = async (options) => (await decodeWithDepth(greyPng(), options)).report.depth.unit;
    expect(await unitWith({ camera, depthUnit: 0.002 })).toEqual({ metres: 0.002, source: 'option' });
    expect(await unitWith({ camera })).toEqual({ metres: 0.0005, source: 'camera' });
    expect(await unitWith({})).toEqual({ metres: 0.001, source: 'assumed' });
  });

  test('is refused, with the likely one, when assumed and implausible', async () => {
    await expect(decodeWithDepth(greyPng(() => 10_000))).rejects.toThrow(/^depth: .* 10 m.*--depth-unit 0.0001/);
    await expect(decodeWithDepth(npyBytes('<f4', [48, 64], Float32Array.from(millimetres)))).rejects.toThrow(
      '--depth-unit 0.001 (millimetres',
    );
  });

  test('is refused even as an option where no scene lies so far', async () => {
    for (const depthUnit of [1, 1000])
      await expect(decodeWithDepth(greyPng(), { depthUnit })).rejects.toThrow('--depth-unit 0.001');
    await expect(decodeWithDepth(greyPng(), { depthUnit: 0 })).rejects.toThrow('positive number');
  });

  test("SUN's rotated bits are read by name, and suggested", async () => {
    const { frame } = await decodeWithDepth(
      greyPng((x) => (x === 0 ? 6465 : 8000)),
      { depthEncoding: 'sun' },
    );
    expect([...frame.depth.subarray(0, 2)]).toEqual([9, 1]);
    await expect(decodeWithDepth(greyPng((x, y) => 8 * millimetresAt(x, y)))).rejects.toThrow('--depth-encoding sun');
  });
});

test('previews are refused with their format and a remedy; 8 bits are taken with a given unit', async () => {
  const grey = raw(Uint8Array.from(grid(() => 100)))
    .toColourspace('b-w')
    .png()
    .toBuffer();
  const previews = [
    [colorImage().png().toBuffer(), 'a colour PNG'],
    [colorImage().png({ palette: true }).toBuffer(), 'an indexed-colour PNG'],
    [colorImage().jpeg().toBuffer(), 'a JPEG picture'],
    [grey, 'an 8-bit PNG'],
  ];
  for (const [bytes, found] of previews) {
    await expect(decodeWithDepth(bytes, { camera: { depthUnit: 0.001 } })).rejects.toThrow(
      new RegExp(`^depth: is ${found}: .*preview.*16-bit PNG`),
    );
  }
  expect((await decodeWithDepth(grey, { depthUnit: 0.02 })).frame.depth[0]).toBe(2);
});

test('depth with no measurement stops, and a single one is enough', async () => {
  await expect(decodeWithDepth(greyPng(() => 0))).rejects.toThrow('depth: holds no depth');
  const size = { width: 200, height: 150 };
  const { report } = await decodeWithDepth(
    greyPng((x, y) => (x === 1 && y === 0 ? 2000 : 0), size),
    {},
    size,
  );
  expect(report.depth.median).toBe(2);
});

describe('an organised cloud', () => {
  const OPAQUE_RED = 0xffc80a0a;
  const size = { width: 2, height: 2 };
  const points = [
    [-0.1, -0.1, 1, OPAQUE_RED],
    [0.2, -0.2, 2, OPAQUE_RED],
    [NaN, NaN, NaN, 0],
    [0.1, 0.1, 1, 0x010203],
  ];
  const read = (bytes) => decodeFrame({ color: file('a.pcd', bytes) }, sharpCodecs);
  const cases = ['ascii', 'binary', 'binary_compressed'].flatMap((encoding) => [
    [encoding, 'F'],
    [encoding, 'U'],
  ]);

  test.each(cases)('as %s with colour declared %s keeps its grid, colours and camera', async (encoding, type) => {
    const { frame, report } = await read(pcdBytes(points, size, encoding, type));
    expect([...frame.depth]).toEqual([1, 2, 0, 1]);
    expect([...frame.color]).toEqual([200, 10, 10, 200, 10, 10, 0, 0, 0, 1, 2, 3]);
    expect(frame.camera).toMatchObject({ fx: expect.closeTo(5), fy: expect.closeTo(5), cx: expect.closeTo(0.5) });
    expect(report.warnings).toEqual([]);
  });

  test('reads colour that is written as a float, and is refused when that lost it', async () => {
    const [asFloat] = new Float32Array(Uint32Array.of(0xc80a0a).buffer);
    const withColor = (color) =>
      read(
        pcdBytes(
          points.map(([x, y, z]) => [x, y, z, color]),
          size,
          'ascii',
          'F',
        ),
      );
    expect([...(await withColor(asFloat.toPrecision(8))).frame.color.subarray(0, 3)]).toEqual([200, 10, 10]);
    await expect(withColor(NaN)).rejects.toThrow('3 points was written as "nan"');
  });

  test("is refused when it is not in the camera's frame, but its y may point up", async () => {
    const cloud = (move) =>
      read(
        pcdBytes(
          grid((x, y) => [...move([x - 31.5, y - 23.5, 50].map((value) => value * (0.02 + (x % 5) / 200))), 0]),
          SIZE,
          'binary',
        ),
      );
    expect((await cloud(([x, y, z]) => [x, -y, z])).frame.camera.fy).toBeCloseTo(50);
    await expect(cloud(([x, y, z]) => [x, z, 2 - y])).rejects.toThrow('fit no pinhole camera');
  });

  test('is refused without its grid', async () => {
    await expect(read(pcdBytes(points, { width: 4, height: 1 }, 'ascii'))).rejects.toThrow(
      'a.pcd: is an unorganised cloud',
    );
  });
});
