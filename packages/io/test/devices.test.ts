import { backProject, centredCamera, registerDepth } from '@depthcut/geometry/internal';
import { renderRoom } from '@depthcut/testing';
import { describe, expect, test } from 'vitest';
import { cameraPreset, createFrame, fitCamera, parseCamera } from '../src/internal';
import { file, json } from './fixtures';

const VGA = { width: 640, height: 480 };
const PINHOLE = { fx: 520, fy: 521, cx: 318, cy: 242 };
const CAMERA = { ...VGA, ...PINHOLE };
const K = [520, 0, 318, 0, 521, 242, 0, 0, 1];
const BARREL = [-0.25, 0.06, 0, 0, 0];
const PRETTY = JSON.stringify(CAMERA, undefined, 2);
const settings = (values, mark) =>
  Object.entries(values)
    .map((pair) => pair.join(mark))
    .join('\r\n');
const fit = async (text, image = {}) =>
  fitCamera(await parseCamera(file('c', text)), { ...VGA, name: 'a.png', ...image });

test.each(
  Object.entries({
    'JSON under a comment': `// front camera\n${PRETTY.replace('242', '242, /* end */')}`,
    'JSON in a fence': `\`\`\`json\n${PRETTY}\n\`\`\`\n`,
    "OpenCV's XML": `<?xml version="1.0"?>\n<opencv_storage><image_width>640</image_width><image_height>480</image_height>
      <camera_matrix type_id="opencv-matrix"><rows>3</rows><data>\n 520. 0. 318. 0. 521.\n 242. 0. 0. 1.</data></camera_matrix></opencv_storage>`,
    Kalibr: ['infra1', 'color']
      .map(
        (topic, index) =>
          `cam${index}:\n  camera_model: pinhole\n  intrinsics: [${index ? 520 : 380}, 521, 318, 242]\n  resolution: [640, 480]\n  rostopic: /camera/${topic}/image_raw\n`,
      )
      .join(''),
    "Orbbec's INI": `[ColorIntrinsic]\r\n${settings(CAMERA, ' = ')}\r\n[DepthIntrinsic]\r\n${settings({ ...CAMERA, fx: 400 }, ' = ')}`,
    Luxonis: JSON.stringify({
      cameraData: [
        [2, { ...VGA, intrinsicMatrix: K.with(0, 800) }],
        [0, { ...VGA, cameraType: 0, intrinsicMatrix: K }],
      ],
    }),
    "the RealSense Viewer's metadata": `Frame Info: \nType,Color\nResolution x,640\nResolution y,480\n\nIntrinsic:,\nFx,520\nFy,521\nPPx,318\nPPy,242\nDistorsion,Inverse Brown Conrady\n`,
    'rs-enumerate-devices': [
      ['Depth', 640, 380],
      ['Color', 320, 260],
      ['Color', 640, 520],
    ]
      .map(
        ([stream, width, Fx]) =>
          ` Intrinsic of "${stream}" / ${width}x${0.75 * width} / {RGB8}\n${settings({ Width: width, Height: 0.75 * width, PPX: 318, PPY: 242, Fx, Fy: 521, Coeffs: '0 \t0 \t0' }, ': \t')}\n\n`,
      )
      .join(''),
    'ORB-SLAM': `%YAML:1.0\n${settings(CAMERA, ': ').replace(/^(?=\w)/gm, 'Camera.')}`,
    'named matrices': JSON.stringify({ depth_intrinsics: K.with(0, 380), color_intrinsics: K }),
    "ROS's region of interest": JSON.stringify({
      width: 1280,
      height: 960,
      K: K.with(2, 418).with(5, 292),
      roi: { ...VGA, x_offset: 100, y_offset: 50 },
    }),
  }),
)('reads %s', async (_, text) => {
  expect(await fit(text)).toEqual(CAMERA);
});

test("reads an Azure Kinect's own calibration in both shapes", async () => {
  const camera = (Purpose, SensorWidth, SensorHeight, numbers) => ({
    Purpose,
    SensorWidth,
    SensorHeight,
    Intrinsics: { ModelParameters: [...numbers, ...Array(10).fill(0)] },
  });
  const Cameras = [
    camera('CALIBRATION_CameraPurposeDepth', 1024, 1024, [0.5, 0.5, 0.49, 0.49]),
    camera('CALIBRATION_CameraPurposePhotoVideo', 4096, 3072, [0.5, 0.51, 0.477, 0.636]),
  ];
  const numbersAt = async (width, height) => {
    const { fx, fy, cx, cy } = await fit(JSON.stringify({ CalibrationInformation: { Cameras } }), { width, height });
    return [fx, fy, cx, cy].map((value) => Number(value.toFixed(1)));
  };
  expect(await numbersAt(1280, 720)).toEqual([610.6, 610.6, 639.5, 369.1]);
  expect(await numbersAt(2048, 1536)).toEqual([976.9, 976.9, 1023.5, 782.9]);
});

test.each([
  ['[LEFT_CAM_HD]\nfx=700.1\n', /ZED's calibration before rectification.*SDK/],
  ['{"baseline": "-49.9", "rectified.2.fx": "382.8"}', /RealSense Viewer.*lacks the colour camera/],
  ['Frame Info: \nType,Depth\nFx,380\n', 'metadata of a depth'],
  ['{"captures": [{"@type": "type.unity.com/unity.solo.RGBCamera"}]}', 'Unity Perception'],
  [PRETTY.replace('520', 'NaN'), 'line 4, at: "fx": NaN'],
  [PRETTY.replace('520', '520,5'), 'line 4, at: "fx": 520,5'],
  [PRETTY.replace('520', 'null'), '"fx" is empty or null'],
  ['fx: .nan\nfy: 1\ncx: 1\ncy: 1', '"fx" must be a number such as 525.5, not "NaN"'],
  [JSON.stringify({ ...VGA, K, distortion_model: 'equidistant' }), /fisheye.*Rectify/],
])('names what is wrong with a file (%#)', async (text, cause) => {
  await expect(fit(text)).rejects.toThrow(cause);
});

test.each([
  ['realsense-d455', 640, 480, 384],
  ['realsense-d455', 848, 480, 424],
  ['realsense-d455', 1280, 800, 640],
  ['realsense-d405', 640, 480, 390],
  ['kinect-v2', 512, 424, 366],
  ['kinect-v2', 960, 540, 530],
  ['azure-kinect', 2048, 1536, 976],
  ['azure-kinect', 4096, 3072, 1952],
])('the %s preset at %ix%i has a focal length of %i', (name, width, height, focal) => {
  expect(fitCamera(cameraPreset(name), { width, height, name: 'a' }).fx).toBeCloseTo(focal);
});

describe("ROS's camera_info", () => {
  const info = { ...VGA, k: K, d: BARREL, p: [465.7, 0, 322, 0, 0, 490.8, 243, 0, 0, 0, 1, 0] };
  const RECTIFIED = { ...VGA, fx: 465.7, fy: 490.8, cx: 322, cy: 243 };

  test('gives P for rectified images, and K with its distortion for raw ones', async () => {
    for (const name of ['image_rect_color.png', 'undistorted/1.png'])
      expect(await fit(JSON.stringify(info), { name })).toEqual(RECTIFIED);
    expect(await fit(JSON.stringify({ ...info, rectified: true }))).toEqual(RECTIFIED);
    expect(await fit(JSON.stringify(info), { name: 'image_raw/1.png' })).toEqual({ ...CAMERA, distortion: BARREL });
  });

  test.each(['color.png', 'directory/correct.png', 'rect/capture/1.png'])(
    'is refused for %s, which could be either',
    async (name) => {
      await expect(fit(JSON.stringify(info), { name })).rejects.toThrow(/465.7 in P.*"rectified": true/);
    },
  );
});

test('a distorted pixel is put on the ray that the lens bent onto it', async () => {
  const camera = await fit(JSON.stringify({ ...VGA, K, D: BARREL }));
  const [x, y] = backProject(new Float32Array(640 * 480).fill(2), camera).map((plane) => plane[10 * 640 + 20] / 2);
  const square = x * x + y * y;
  const stretch = 1 - 0.25 * square + 0.06 * square * square;
  expect(Math.hypot(520 * x * stretch + 318 - 20, 521 * y * stretch + 242 - 10)).toBeLessThan(0.5);
  expect(await fit(JSON.stringify({ ...VGA, K, D: [0.01, 0, 0, 0, 0] }))).toEqual(CAMERA);
});

test('a file that lists a depth camera is taken only with depth that shows itself aligned', async () => {
  const { frame } = renderRoom({ seed: 1 });
  const sensor = centredCamera(frame, 0.63 * frame.camera.fx);
  const rotation = [
    [1, 0, 0],
    [0, 1, 0],
    [0, 0, 1],
  ];
  const unaligned = registerDepth(frame.depth, frame.camera, sensor, { rotation, translation: [0.015, 0, 0] });
  const read = async (depth, more) =>
    createFrame({ ...frame, depth, camera: await parseCamera(json({ color: frame.camera, depth: sensor, ...more })) });
  expect((await read(frame.depth)).camera.fx).toBe(frame.camera.fx);
  await expect(read(unaligned)).rejects.toThrow('add "aligned": true');
  expect((await read(unaligned, { aligned: true })).depth.length).toBe(unaligned.length);
});
