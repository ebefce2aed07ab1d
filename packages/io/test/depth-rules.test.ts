import { checkFrame } from '@depthcut/core/internal';
import { describe, expect, test } from 'vitest';
import { cameraPreset, createFrame, parseCamera } from '../src/internal';
import { readFrameWithReport } from '../src/node';
import { halfBits, tiffBytes } from './builders';
import {
  bytesOf,
  colorBytes,
  colorPng,
  decodeWithDepth,
  exrBytes,
  greyPng,
  grid,
  json,
  npyBytes,
  SIZE,
  writeFolder,
} from './fixtures';

const CAMERA = { ...SIZE, fx: 52, fy: 52, cx: 31.5, cy: 23.5 };
const slope = (median) => (x, y) => Math.round(median * (0.9 + x / 320) + y / 7);
const floats = (valueAt) => npyBytes('<f4', [48, 64], Float32Array.from(grid(valueAt)));
const inMetres = (median) => floats((x, y) => slope(1000 * median)(x, y) / 1000);
const medianWith = async (depth, options) => (await decodeWithDepth(depth, options)).report.depth.median;

describe.each([
  ['a few', (x, y) => x < 6 && y < 6],
  ['most', (x) => x < 45],
])('in %s pixels', (_, isHole) => {
  const withHoles =
    (code, unit = 1) =>
    (x, y) =>
      isHole(x, y) ? code : (1024 + 16 * x) * unit;
  const half = (code) => bytesOf(Uint16Array.from(grid(withHoles(code, 1 / 1024)), halfBits));

  test.each([
    ['65535 in a PNG', 0.001, () => greyPng(withHoles(65_535))],
    ['32767 in signed integers', 0.001, () => npyBytes('<i2', [48, 64], Int16Array.from(grid(withHoles(32_767))))],
    [
      'the largest 32-bit integer',
      0.001,
      () => npyBytes('<u4', [48, 64], Uint32Array.from(grid(withHoles(2 ** 32 - 1)))),
    ],
    ['65504 in half floats', 1 / 1024, () => tiffBytes(half(65_504), { bits: 16, format: 3 })],
    ...[65.535, 6.5535, 1e10, 3.4028234e38, Infinity, -Infinity, NaN, -1, 10, 100, 1000].map((code) => [
      `${code} in float metres`,
      0.001,
      () => exrBytes({ Z: grid(withHoles(code, 0.001)) }),
    ]),
  ])('%s is a hole', async (_, unit, build) => {
    const { frame, report } = await decodeWithDepth(build());
    expect(frame.depth).toEqual(Float32Array.from(grid(withHoles(0, unit))));
    expect(report.depth.median).toBeLessThan(2.1);
  });

  test('a code is a hole in arrays too, which are left as they are', () => {
    const expected = Float32Array.from(grid(withHoles(0, 0.001)));
    const arrays = { ...SIZE, color: colorBytes(), camera: CAMERA };
    expect(createFrame({ ...arrays, depth: Uint16Array.from(grid(withHoles(65_535))) }).depth).toEqual(expected);
    for (const code of [65.535, 1e10, NaN, -1, 1000]) {
      const depth = Float32Array.from(grid(withHoles(code, 0.001)));
      expect(checkFrame({ ...arrays, depth }).depth).toEqual(expected);
      expect(depth[0]).toBe(Math.fround(code));
    }
  });
});

test('real distances are kept, however far', async () => {
  const { frame } = await decodeWithDepth(greyPng((x, y) => (y < 8 ? 30_000 + 50 * x + y : 2000)));
  expect([frame.depth[63], frame.depth.includes(0)]).toEqual([Math.fround(33.15), false]);
});

describe("a camera's unit", () => {
  test.each(['kinect', 'realsense-d435', 'realsense-d405', 'tum', 'sun3d'])(
    'in %s leaves float metres alone',
    async (name) => {
      expect(await medianWith(inMetres(0.6), { camera: cameraPreset(name) })).toBeCloseTo(0.6, 1);
    },
  );

  test('still counts for floats that hold its steps, and metres do not count for integers', async () => {
    expect(await medianWith(floats(slope(7000)), { camera: cameraPreset('tum') })).toBeCloseTo(1.4, 1);
    expect(await medianWith(greyPng(slope(1400)), { camera: { depthUnit: 1 } })).toBeCloseTo(1.4, 1);
    await expect(medianWith(inMetres(30), { camera: { depthUnit: 0.001 } })).rejects.toThrow(
      /--depth-unit 0.001 .* or --depth-unit 1 /,
    );
  });

  test.each([
    ['realsense-d405', 400, 0.4],
    ['realsense-d405', 8800, 0.88],
    ['realsense-l515', 880, 0.88],
    ['realsense-l515', 12_000, 3],
  ])("in %s is the SDK's or the ROS driver's: %i is %f m", async (name, stored, metres) => {
    expect(await medianWith(greyPng(slope(stored)), { camera: cameraPreset(name) })).toBeCloseTo(metres, 1);
  });

  test('is asked for where the device could have seen either distance', async () => {
    const [depth, camera] = [greyPng(() => 880), cameraPreset('realsense-d405')];
    await expect(medianWith(depth, { camera })).rejects.toThrow(
      '--depth-unit 0.0001 (a median of 0.088 m) or --depth-unit 0.001 (a median of 0.88 m)',
    );
    expect(await medianWith(depth, { camera, depthUnit: 0.001 })).toBeCloseTo(0.88);
  });

  test.each([
    [{ 0: { cam_K: [52, 0, 31, 0, 52, 23, 0, 0, 1], depth_scale: 0.1 } }, 0.0001],
    [{ ...CAMERA, depth_scale: 0.1 }, 0.0001],
    [{ ...CAMERA, depth_scale: 1 }, 0.001],
    [{ ...CAMERA, depth_scale: 999.99993896484375 }, 0.001],
    [{ ...CAMERA, depth_scale: 0.0002500000118743628 }, 0.00025],
    [{ ...CAMERA, DepthMapFactor: 5000 }, 0.0002],
    [{ ...CAMERA, depth_unit: 'mm' }, 0.001],
    [{ camera: { ...CAMERA, png_depth_scale: 5000 } }, 0.0002],
    [{ color: CAMERA, depth: { scale: 0.0001 } }, 0.0001],
    [{ ...CAMERA, depth_scale: 1000, depthUnit: 0.0005 }, 0.0005],
  ])("comes from another tool's scale (%#)", async (content, unit) => {
    expect((await parseCamera(json(content))).depthUnit).toBe(unit);
  });

  test.each([{ depth_scale: 50 }, { depth_units: 250 }, { depth_scale: 1000, depth_factor: 5000 }])(
    'is asked for with %j',
    async (scale) => {
      await expect(parseCamera(json({ ...CAMERA, ...scale }))).rejects.toThrow('Add "depthUnit"');
    },
  );

  test('stays when another camera is given, and a conflict is refused', async () => {
    const at = await writeFolder({
      'color/a.png': colorPng(),
      'depth/a.png': greyPng(() => 6800),
      'camera.json': JSON.stringify({ ...CAMERA, depthUnit: 0.0002 }),
      'better.json': JSON.stringify({ ...CAMERA, fx: 55 }),
    });
    const read = (camera, depthUnit) =>
      readFrameWithReport({ color: at('color/a.png'), depth: at('depth/a.png'), camera, depthUnit });
    const { frame, report } = await read(at('better.json'));
    expect([frame.camera.fx, report.depth.median]).toEqual([55, Math.fround(1.36)]);
    await expect(read('kinect')).rejects.toThrow('--depth-unit 0.0002 (a median of 1.36 m)');
    expect((await read('kinect', 0.0002)).report.depth.median).toBeCloseTo(1.36);
  });
});

test("SUN's rotation is never overlooked, nor applied to plain numbers", async () => {
  const [rotated, plain] = [greyPng((x, y) => 8 * slope(2950)(x, y)), greyPng(slope(2950))];
  for (const options of [{ camera: cameraPreset('kinect') }, { depthUnit: 0.001 }])
    await expect(medianWith(rotated, options)).rejects.toThrow('--depth-encoding sun');
  expect(await medianWith(rotated, { camera: cameraPreset('sun3d') })).toBeCloseTo(2.95, 1);
  expect(await medianWith(rotated, { depthUnit: 0.001, depthEncoding: 'plain' })).toBeCloseTo(23.6, 0);
  await expect(medianWith(plain, { camera: cameraPreset('sun3d') })).rejects.toThrow('--depth-encoding plain');
});

test('a z-buffer, normalised depth and negative depth are refused by name', async () => {
  const zBuffer = floats((x, y) => (y < 5 ? 1 : 0.9 + x / 1000));
  for (const depth of [zBuffer, floats((x) => x / 63)]) await expect(medianWith(depth)).rejects.toThrow('z-buffer');
  expect(await medianWith(zBuffer, { depthUnit: 1 })).toBeCloseTo(0.93, 1);
  await expect(medianWith(floats(() => -2))).rejects.toThrow('only negative depth');
});

describe('a frame in memory', () => {
  const arrays = { ...SIZE, color: colorBytes(), camera: CAMERA };
  const millimetres = grid(slope(1500));

  test.each([
    [{ depth: Float32Array.from(millimetres) }, /must be in metres.*createFrame/],
    [{ depth: Uint16Array.from(millimetres) }, /Uint16Array.*createFrame/],
    [{ depth: new Float32Array(64 * 48) }, 'holds no depth'],
    [{ depth: new Float32Array(9) }, 'depth has 9 values'],
    [{ color: new Uint8Array(4 * 64 * 48) }, 'color has 12288 values'],
    [{ camera: undefined }, 'camera is undefined'],
    [{ camera: { ...CAMERA, width: 640, height: 480 } }, 'camera is for 640x480'],
    [{ camera: { ...CAMERA, fy: NaN } }, 'fy is NaN'],
    [{ camera: { ...CAMERA, fx: 0.8 } }, 'fx is 0.8'],
  ])('is refused with the cause (%#)', (fault, cause) => {
    expect(() => checkFrame({ ...arrays, ...fault })).toThrow(cause);
  });

  test('passes untouched if it was read with a given unit, however far it lies', async () => {
    const { frame } = await decodeWithDepth(greyPng(slope(1500)), { depthUnit: 0.1 });
    expect(checkFrame(frame).depth).toEqual(frame.depth);
    expect(frame.depth[32]).toBe(150);
  });

  test('is made of arrays as it would be of files', async () => {
    const bgra = Uint8Array.from(grid((x, y) => [200, 4 * y, 3 * x, 0]).flat());
    const made = createFrame({
      ...SIZE,
      color: bgra,
      colorEncoding: 'bgra8',
      depth: Uint16Array.from(millimetres),
      camera: 'tum',
    });
    expect(made).toEqual((await decodeWithDepth(greyPng(slope(1500)), { camera: cameraPreset('tum') })).frame);
    expect(() => createFrame({ ...arrays, depth: Float32Array.from(millimetres) })).toThrow('depthUnit: 0.001');
    expect(() => createFrame({ ...arrays, color: bgra })).toThrow('in the colorEncoding rgb8 take 9216');
  });

  test('takes YUV', () => {
    const { color } = createFrame({
      width: 2,
      height: 1,
      color: Uint8Array.of(81, 90, 235, 240),
      colorEncoding: 'yuyv',
    });
    expect([...color]).toEqual([254, 0, 0, 255, 179, 178]);
  });
});
