import { ConfigError } from '@depthcut/core';
import { expect, test } from 'vitest';
import { cameraPreset, encodeCamera, fitCamera, parseCamera } from '../src/internal';
import { readCamera } from '../src/node';
import { file, json } from './fixtures';

const VGA = { width: 640, height: 480 };
const CAMERA = { ...VGA, fx: 520, fy: 521, cx: 318, cy: 242 };
const K = [520, 0, 318, 0, 521, 242, 0, 0, 1];
const IDENTITY = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];
const realSense = { ...VGA, fx: 520, fy: 521, ppx: 318, ppy: 242, coeffs: [0, 0, 0, 0, 0] };
const image = (size) => ({ ...size, name: 'a.jpg' });

test.each(
  Object.entries({
    'our own': JSON.stringify(CAMERA),
    'a hand-typed':
      '\uFEFF{ "Width": "640",\r\n "HEIGHT": 480, "Fx": 520, "Fy": 521, "Cx": 318, "Cy": 242, "up": null }\r\n',
    "Open3D's": JSON.stringify({ ...VGA, intrinsic_matrix: [520, 0, 0, 0, 521, 0, 318, 242, 1] }),
    "ROS's JSON": JSON.stringify({ ...VGA, K, P: Array(12).fill(1), roi: { width: 0, x_offset: 0 } }),
    "ROS's YAML": `image_width: 640\r\nimage_height: 480\r\ncamera_matrix:\r\n  rows: 3\r\n  data: [${K}]\r\n`,
    "ROS 2's echoed": `width: 640\nheight: 480\nk: [${K}]\n---\nwidth: 640\n---\n`,
    "OpenCV's": `%YAML:1.0\n---\ncamera_matrix: !!opencv-matrix\n   rows: 3\n   dt: d\n   data: [ 5.2e+02, 0., 318., 0., 521., 242., 0., 0., 1. ]\n`,
    "RealSense's": JSON.stringify({ 123: { depth: { ...realSense, fx: 380 }, color: realSense } }),
    'a 3x3': '# K\n5.2e+02 0 318\n0 521 242\n0 0 1\n',
    'a 4x4 with semicolons': '520;0;318;0\r\n0;521;242;0\r\n0;0;1;0\r\n0;0;0;1\r\n',
    'an underscored': '{"_fx":520,"_fy":521,"_cx":318,"_cy":242,"_width":640,"_height":480,"_K":0}',
    'an offset': '{"img_width":640,"img_height":480,"fx":520,"fy":521,"x_offset":318,"y_offset":242}',
    'an xres': 'xres: 640 # wide\nyres: 480\nfx: 520\nfy: 521\ncx: 318\ncy: 242',
  }),
)('reads %s camera file', async (_, text) => {
  expect(fitCamera(await parseCamera(file('c', text)), image(VGA))).toEqual(CAMERA);
});

test.each([
  [{ hello: 1 }, 'holds no camera'],
  [{ ...CAMERA, cy: undefined }, 'no "cy"'],
  [{ ...CAMERA, fx: '520,5' }, '"fx" must be a number'],
  [{ ...CAMERA, fx: 3.6 }, 'in pixels'],
  [{ ...CAMERA, height: undefined }, 'must both be whole numbers'],
  [{ ...CAMERA, depthUnit: 1000 }, 'such as 0.001'],
  [{ ...CAMERA, up: [0, 0, 0] }, '"up" must be a direction'],
  [{ ...CAMERA, depthCamera: CAMERA }, 'needs both'],
  [{ ...CAMERA, depthCamera: CAMERA, depthToColor: { rotation: IDENTITY, translation: [52, 0, 0] } }, 'in metres'],
  [{ ...CAMERA, depthCamera: CAMERA, depthToColor: Array(12).fill(0.1) }, 'does not hold a rotation'],
  [
    {
      ...CAMERA,
      depthCamera: CAMERA,
      depthToColor: { rotation: [0, 1, 0, -1, 0, 0, 0, 0, 1], translation: [0, 0, 0] },
    },
    'ambiguous',
  ],
  [{ K: [1, 2, 3, 4] }, 'not a camera matrix'],
  [{ a: { color: realSense }, b: { color: realSense } }, 'holds 2 cameras (a.color, b.color)'],
])('refuses a faulty file with its name and the cause (%#)', async (content, cause) => {
  const reading = parseCamera(json(content));
  await expect(reading).rejects.toThrow(cause);
  await expect(reading).rejects.toThrow(/^camera.json: /);
});

test('what is written is read back, with extrinsics from a matrix', async () => {
  const matrix = [
    [0, -1, 0, 0.05],
    [1, 0, 0, 0],
    [0, 0, 1, 0.01],
    [0, 0, 0, 1],
  ];
  const read = await parseCamera(
    json({ ...CAMERA, depthUnit: 0.0002, up: [0, -9.8, 1], depthCamera: CAMERA, depthToColor: matrix }),
  );
  expect(read.depthToColor).toEqual({
    rotation: [
      [0, -1, 0],
      [1, 0, 0],
      [0, 0, 1],
    ],
    translation: [0.05, 0, 0.01],
  });
  expect(await parseCamera(file('camera.json', encodeCamera(read)))).toEqual(read);
});

test('intrinsics are scaled to a frame of the same shape so that rays stay put; another shape is an error', () => {
  const large = { name: 'phone.json', width: 1920, height: 1440, fx: 1500, fy: 1500, cx: 950, cy: 730 };
  const small = fitCamera(large, image(VGA));
  // Pixel 100 covers the pixels 300 to 302.
  expect((100 - small.cx) / small.fx).toBeCloseTo((301 - large.cx) / large.fx, 9);
  expect(() => fitCamera(large, image({ width: 600, height: 436 }))).toThrow(
    'phone.json: is for 1920x1440 images, but a.jpg is 600x436',
  );
  expect(() => fitCamera({ ...large, width: undefined, height: undefined }, image(VGA))).toThrow('has no image size');
});

test("a preset fits its device's other modes, and an unknown one names the nearest", async () => {
  const preset = await readCamera('RealSense-D435');
  for (const width of [640, 848]) expect(fitCamera(preset, image({ width, height: 480 })).fx).toBeCloseTo(613.3, 1);
  expect(cameraPreset('realsense-l515').depthUnit).toBe(0.00025);
  await expect(readCamera('kinnect')).rejects.toThrow('Did you mean "kinect"');
  await expect(readCamera('constructor')).rejects.toBeInstanceOf(ConfigError);
  await expect(readCamera('missing.json')).rejects.toThrow('missing.json: there is no such file');
});
