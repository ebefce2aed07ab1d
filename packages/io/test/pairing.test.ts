import { createRandom } from '@depthcut/core';
import { describe, expect, test } from 'vitest';
import { findCaptures, frameNames, pairCaptures } from '../src/internal';

const pad = (number, digits) => String(Math.round(number)).padStart(digits, '0');
const hex = (random, digits) => Array.from({ length: digits }, () => random.below(16).toString(16)).join('');
const epoch = (seconds, digits) => (1_700_000_000 + seconds).toFixed(digits);
const nanoseconds = (seconds) => pad(1e9 * (seconds % 1), 9);
const date = (seconds) => new Date(1.7e12 + 1000 * seconds).toISOString().replace(/[T:]/g, '-').slice(0, -1);

/**
 * The colour and depth path of frame `n` in capture `s`. The streams took it at the times `c` and `d`, in seconds.
 * A scheme that has no place for `s` gets one capture.
 */
const SCHEMES = {
  '7-Scenes': ({ s, n }) => ['color.jpg', 'depth.png'].map((end) => `seq-0${s}/frame-${pad(n, 6)}.${end}`),
  BOP: ({ s, n }) => [`test/${pad(s, 6)}/rgb/${pad(n, 6)}.jpg`, `test/${pad(s, 6)}/depth/${pad(n, 6)}.png`],
  Blender: ({ n }) => [`Image${pad(n, 4)}.png`, `Depth${pad(n, 4)}.exr`],
  'Unity Perception': ({ s, n }) => ['png', 'Depth.exr'].map((end) => `solo/sequence.${s}/step${n}.camera.${end}`),
  ZED: ({ n }) => [`left${pad(n, 6)}.png`, `depth${pad(n, 6)}.png`],
  Replica: ({ s, n }) => [`room${s}/results/frame${pad(n, 6)}.jpg`, `room${s}/results/depth${pad(n, 6)}.png`],
  'UW objects': ({ s, n }) => ['crop', 'depthcrop'].map((end) => `${['apple', 'ball', 'cap'][s]}_1_${n}_${end}.png`),
  'RealSense Viewer': ({ s, n }) => [`shot${s}-${n}_Color.png`, `shot${s}-${n}_Depth.raw`],
  'a folder a frame': ({ n }) => [`${n}/color.png`, `${n}/depth.png`],
  'unequal padding': ({ s, n }) => [`${s}/rgb/${n}.jpg`, `${s}/depth/${pad(n, 2)}.png`],
  'scene and frame': ({ s, n }) => [`rgb/${s}_${n}.png`, `depth/d_${s}_${n}.png`],
  'counters of 12 digits': ({ n }) => [`rgb/${pad(n, 12)}.jpg`, `depth/${pad(n, 12)}.png`],
  'start time and counter': ({ n }) => ['rgb', 'depth'].map((role) => `${role}/1700000000123_${pad(n, 4)}.png`),
  'start date and counter': ({ n }) => ['rgb', 'depth'].map((role) => `20240101_120000_${pad(n, 3)}_${role}.png`),
  'ROS topics': ({ s, n }) => ['color', 'aligned_depth_to_color'].map((topic) => `bag${s}/${topic}/frame${n}.png`),
  'ROS nanoseconds': ({ c, d }) => [`rgb/1700000${pad(1e9 * c, 12)}.png`, `depth/1700000${pad(1e9 * d, 12)}.png`],
  'ROS seconds and nanoseconds': ({ c, d }) =>
    [c, d].map((time, side) => `${['rgb', 'depth'][side]}/${epoch(Math.floor(time), 0)}_${+nanoseconds(time)}.png`),
  'two cameras': ({ s, c, d }) => [`rgb/cam_${s}_${epoch(c, 6)}.png`, `depth/cam_${s}_${epoch(d, 6)}.png`],
  TUM: ({ s, c, d }) => [`fr${s}/rgb/${epoch(c, 6)}.png`, `fr${s}/depth/${epoch(d, 6)}.png`],
  'NYU raw': ({ n, c, d }) => [`r-${epoch(c, 6)}-${31e8 + 2e6 * n}.ppm`, `d-${epoch(d, 6)}-${31e8 + 2e6 * n + 7}.pgm`],
  'rs-convert': ({ c, d }) => [
    `_Color_${(1.7e12 + 1e3 * c).toFixed(14)}.png`,
    `_Depth_${(1.7e12 + 1e3 * d).toFixed(14)}.raw`,
  ],
  'rs-convert, device clock': ({ c, d }) => [
    `a_Color_${(1e3 * c).toFixed(14)}.png`,
    `a_Depth_${(1e3 * d).toFixed(14)}.raw`,
  ],
  Orbbec: ({ n, c, d }) => [
    `Color_1280x720_${n}_${pad(1e3 * c, 1)}ms.png`,
    `Depth_640x576_${n + 1}_${pad(1e3 * d, 1)}ms.png`,
  ],
  'Orbbec, Python': ({ n, c, d }) => [
    `color_images/color_640x480_${n}_${pad(1e3 * c, 1)}.png`,
    `depth_images/depth_640x400_${n}_${pad(1e3 * d, 1)}.raw`,
  ],
  'Azure Kinect': ({ c }) => [`color/${pad(1e6 * c, 12)}.jpg`, `depth/${pad(1e6 * c - 211, 12)}.png`],
  SUN3D: ({ n, c, d }) => [
    `image/${pad(n, 7)}-${pad(1e6 * c, 12)}.jpg`,
    `depth/${pad(n + 2, 7)}-${pad(1e6 * d, 12)}.png`,
  ],
  'dates and times': ({ c, d }) => [`${date(c)}_rgb.png`, `${date(d)}_depth.png`],
};

const EXPORTS = {
  none: (name) => name,
  Roboflow: (name, random) => `${name.replace(/\.(\w+)$/, '_$1').replaceAll('.', '-')}.rf.${hex(random, 32)}.jpg`,
  'Label Studio': (name, random) => `${hex(random, 8)}${random.below(2) ? '-' : `__${hex(random, 8)}-`}${name}`,
};

function dependsOn(scheme, field) {
  const frame = { s: 0, n: 0, c: 1, d: 1 };
  return SCHEMES[scheme](frame)[0] !== SCHEMES[scheme]({ ...frame, [field]: 2 })[0];
}

function record(scheme, random) {
  const period = 1 / [15, 30, 30, 60][random.below(4)];
  const offset = period * (0.7 * random.next() - 0.35);
  const frames = [0, 1, 2].flatMap((s) =>
    Array.from({ length: 30 }, (_, n) => {
      const c = 7.6 + n * period + 0.002 * s;
      return SCHEMES[scheme]({ s, n, c, d: c + offset + 0.03 * period * random.next() });
    }),
  );
  return dependsOn(scheme, 's') ? frames : frames.slice(0, 30);
}

test.each(Object.keys(SCHEMES))('%s: with files missing and renamed, the pairs are exactly the true ones', (scheme) => {
  for (let round = 0; round < 24; round++) {
    const random = createRandom('pairing', scheme, round);
    const rename = Object.values(EXPORTS)[round % 3];
    const missing = [0, 0.1, 0.3, 0.5][round % 4];
    const frames = record(scheme, random)
      .map(([color, depth]) => [color.replace(/[^/]+$/, (name) => rename(name, random)), depth])
      .map((paths) => paths.map((path) => (random.next() < missing ? undefined : path)));
    const [colors, depths] = [0, 1].map((side) => frames.flatMap((paths) => paths[side] ?? []));
    const whole = frames.filter((paths) => paths.every(Boolean)).map(([color, depth]) => ({ color, depth }));
    expect(pairCaptures(colors, depths.toReversed()), `round ${round}`).toEqual(whole);
  }
});

// A few timestamps do not show the frame rate, so only schemes without them can promise this.
const COUNTED = Object.keys(SCHEMES).filter((scheme) => !dependsOn(scheme, 'c'));

test.each(COUNTED)('%s: of a handful of files, none is paired wrongly', (scheme) => {
  const random = createRandom('handful', scheme);
  const frames = record(scheme, random).filter((_, index) => index % 30 < 3);
  const truth = new Map(frames);
  for (let round = 0; round < 150; round++) {
    const [colors, depths] = [0, 1].map((side) =>
      Array.from(random.sample(frames.length, 1 + random.below(3)), (index) => frames[index][side]),
    );
    const wrong = pairCaptures(colors, depths).filter(({ color, depth }) => truth.get(color) !== depth);
    expect(wrong, `${colors} and ${depths}`).toEqual([]);
  }
});

const list = (text) => text.split(' ');

test.each([
  ['rgb/scan-1.png rgb/scan_1.png rgb/Bath.png rgb/bath.png', 'z/scan-1.png z/scan_1.png z/Bath.png z/bath.png'],
  ['scan-1_rgb.png scan_1_rgb.png', 'scan-1_depth.png scan_1_depth.png'],
  ['Bath/rgb/0.png bath/rgb/0.png', 'Bath/depth/0.png bath/depth/0.png'],
  ['d435_left_07.png d435_left_08.png', 'z16_07.png z16_08.png'],
  ['kinect_1.png kinect_2.png', 'depth16_1.png depth16_2.png', ['kinect_*.png', 'depth16_*.png']],
  ['1.png 2.png', 'depth16_1.png depth16_2.png'],
  ['rgb16.png rgb160.png', 'depth16.png depth160.png'],
  ['80-rgb.jpg 81-rgb.jpg', '80-opaque-depth.exr 81-opaque-depth.exr'],
  ['main_1.png main_2.png', 'tof_1.png tof_2.png', ['main_*.png', 'tof_*.png']],
  ['cam0/1.png cam0/2.png', 'cam1/1.png cam1/2.png'],
  ['export/train/1.png export/valid/2.png', 'capture/depth/1.png capture/depth/2.png'],
  ['20240101-1.png 20240102-1.png', 'z/20240101-1.png z/20240102-1.png'],
  ['rgb/1305031102.175304.png rgb/1305031102.211214.png', 'z/1305031102.160407.png z/1305031102.226738.png'],
  ['rgb/1700000001.10.png rgb/1700000002.10.png', 'z/1700000001.13.png z/1700000002.13.png'],
  ['photo.jpg', 'scan.png'],
])('%s are paired with %s', (colors, depths, patterns) => {
  expect(pairCaptures(list(colors), list(depths).toReversed(), patterns)).toEqual(
    list(colors).map((color, index) => ({ color, depth: list(depths)[index] })),
  );
});

test.each([
  ['cup_1_rgb.png cup_2_rgb.png', 'pen_1_depth.png pen_2_depth.png'],
  ['s1_0.png s2_0.png', 'z/s1_1.png z/s1_2.png'],
  ['a/rgb/0.png b/rgb/1.png', 'a/depth/1.png b/depth/0.png'],
  ['a/rgb/0.png b/rgb/1.png', 'c/depth/0.png c/depth/1.png'],
  ['x_9f3a1.jpg y_77c02.jpg', '1.png 2.png'],
  ['abcdef01-1.png', 'z/abcdef02-1.png z/abcdef02-2.png'],
  ['1_png.rf.ab.jpg 1_png.rf.cd.jpg', '1.png 2.png'],
  ['1700000000.100.png', 'z/1700000000.133.png'],
  ['bath_rgb.png', 'kitchen_depth.png'],
  ['images/bath.png', 'z/kitchen.png', ['z/*']],
])('%s are not paired with %s', (colors, depths, patterns) => {
  expect(pairCaptures(list(colors), list(depths), patterns)).toEqual([]);
});

test('streams that drift past each other are paired with the nearest frame, and lose few', () => {
  const random = createRandom('drift');
  const stream = (role, period) =>
    Array.from({ length: 600 }, (_, n) => `${role}/${epoch(n * period + 0.004 * random.next(), 6)}.png`);
  const pairs = pairCaptures(stream('rgb', 0.0333), stream('depth', 0.0335));
  const secondsOf = (path) => parseFloat(path.split('/')[1]);
  expect(Math.max(...pairs.map(({ color, depth }) => Math.abs(secondsOf(color) - secondsOf(depth))))).toBeLessThan(
    0.02,
  );
  expect(pairs.length).toBeGreaterThan(570);
});

test.each([
  ['frame-0.color.jpg 1-rgb.png color.png', 'frame-0 1 color'],
  ['train/1_png.rf.0a1b.jpg images/0a1b2c3d-2.png', '1 2'],
  ['x/a/rgb/0.png x/b/rgb/0.png', 'a-0 b-0'],
  ['1_png.rf.ab.jpg 1_png.rf.cd.jpg', '1_png.rf.ab 1_png.rf.cd'],
  ['550e8400-e29b-41d4-a716-446655440000.png', '550e8400-e29b-41d4-a716-446655440000'],
])('the frames of %s are named %s', (colors, names) => {
  expect(frameNames(list(colors).map((color) => ({ color })))).toEqual(list(names));
});

describe('files that come with no patterns', () => {
  const found = (paths) => findCaptures(list(paths)).captures.map((capture) => Object.values(capture).join(' '));

  test.each(Object.keys(SCHEMES))('are sorted and paired: %s', (scheme) => {
    const frames = record(scheme, createRandom('sort', scheme)).map((paths) => paths.map((path) => `depths/${path}`));
    expect(findCaptures(frames.flat())).toEqual({
      captures: frames.map(([color, depth]) => ({ color, depth })),
      unpaired: [],
    });
  });

  test.each([
    ['aligned_depth_to_color/1.png depth/1.png color/1.png', ['color/1.png aligned_depth_to_color/1.png']],
    ['depth/1.png color_to_depth/1.png', ['color_to_depth/1.png depth/1.png']],
    ['frame-000000.color.jpg frame-000398.depth.png', []],
    ['rgb_1.png rgb_2.png', []],
    ['scene.pcd photo.jpg', ['photo.jpg scene.pcd']],
    ['1.pcd 2.pcd 1.png', ['2.pcd', '1.png 1.pcd']],
    ['1.png 1.jpg 2.png 2.jpg', ['1.jpg 1.png', '2.jpg 2.png']],
    ['one.png other.png', ['one.png other.png']],
    ['a_Depth.png a_Depth.raw a_Depth_metadata.csv a_Color.raw a_Color.png', ['a_Color.png a_Depth.raw']],
    ['left1.png right1.png depth1.png left2.png right2.png', ['left1.png depth1.png']],
    ['rgb/1.png mask/1.png depth_colormap/1.png depth/1.png', ['rgb/1.png depth/1.png']],
  ])('%s give %j', (paths, captures) => expect(found(paths)).toEqual(captures));
});
