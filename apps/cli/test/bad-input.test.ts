import { existsSync } from 'node:fs';
import { encodeIds, encodePng } from '@depthcut/io/internal';
import { readIds } from '@depthcut/io/node';
import { beforeAll, describe, expect, it } from 'vitest';
import { SIZE, Workspace } from './workspace';

const space = new Workspace();

beforeAll(async () => {
  await space.addRooms('rooms', [1]);
  const [color, depth] = [space.read('rooms/color/r1.png'), space.read('rooms/depth/r1.png')];
  const { ids: millimetres } = await readIds(space.path('rooms/depth/r1.png'));
  const shades = Uint8Array.from(millimetres, (value) => value / 25);
  const rainbow = Uint8Array.from([...shades].flatMap((shade) => [shade, 255 - shade, 128]));
  const files = {
    'color.png': color,
    'depth.png': depth,
    'cut-color.png': color.subarray(0, color.length >> 1),
    'cut-depth.png': depth.subarray(0, depth.length >> 1),
    'grey.png': await encodePng({ ...SIZE, channels: 1, values: shades }),
    'rainbow.png': await encodePng({ ...SIZE, channels: 3, values: rainbow }),
    'tum.png': await encodeIds(
      millimetres.map((value) => 5 * value),
      SIZE,
    ),
    'holes.png': await encodeIds(
      millimetres.map(() => 0),
      SIZE,
    ),
    'square.png': await encodeIds(millimetres.slice(0, 100 * 100), { width: 100, height: 100 }),
    'typo.yaml': 'superpixel: slic',
    'broken.yaml': 'superpixels: [slic',
    'plugin.yaml': 'plugins: [./nowhere.js]',
  };
  for (const [name, content] of Object.entries(files)) space.write(name, content);
});

describe.concurrent('a bad input gets one message, exit code 1 and no output', () => {
  it.each([
    ['absent.png depth.png', 'absent.png', 'no such file'],
    ['color.png absent.png', 'absent.png', 'no such file'],
    ['cut-color.png depth.png', 'cut-color.png', 'cut off'],
    ['color.png cut-depth.png', 'cut-depth.png', 'cut off'],
    ['depth.png color.png', 'depth.png', 'swapped'],
    ['color.png grey.png', 'grey.png', 'preview'],
    ['color.png rainbow.png', 'rainbow.png', 'preview'],
    ['color.png tum.png', 'tum.png', '--depth-unit 0.0002'],
    ['color.png holes.png', 'holes.png', 'no depth'],
    ['color.png square.png', 'square.png', '160'],
    ['color.png depth.png --camera absent.json', 'absent.json', 'no such'],
    ['color.png depth.png --model absent.model', 'absent.model', 'nyu40'],
    ['rooms/color', 'rooms/color', 'not a dataset'],
  ])('superpixels %s', async (line, file, cause) => {
    await space.refuse(`superpixels ${line}`, 1, file, cause);
    expect(existsSync(space.path('depthcut-out'))).toBe(false);
  });
});

describe.concurrent('a wrong call or config gets one message and exit code 2', () => {
  it.each([
    ['segmnet color.png depth.png', 'unknown command'],
    ['segment', 'missing required argument'],
    ['segment color.png depth.png third.png', 'too many arguments'],
    ['segment color.png depth.png --workers 0', 'from 1 up'],
    ['segment color.png depth.png --depth-unit mm', 'positive number'],
    ['segment color.png depth.png --export label', 'Did you mean "labels"'],
    ['segment color.png depth.png --split val', '--split'],
    ['segment color.png depth.png --model none', 'needs weights'],
    ['superpixels rooms --split val', 'no split "val"'],
    ['superpixels color.png --set superpixels=slick', 'Did you mean "slic"'],
    ['superpixels color.png --set superpixels.count=-1', 'superpixels.count cannot be -1'],
    ['superpixels color.png --set superpixels.weight=euclidean', 'it is an option of "graph", not of "slic"'],
    ['superpixels color.png --config typo.yaml', 'typo.yaml: unknown key "superpixel". Did you mean "superpixels"'],
    ['superpixels color.png --config broken.yaml', 'broken.yaml is not valid'],
    ['superpixels color.png --config plugin.yaml', './nowhere.js'],
    ['train rooms', '--out'],
    ['evaluate rooms --predictions rooms --model nyu40', 'cannot be used with'],
    ['stages slick', 'Did you mean "slic"'],
  ])('%s', (line, words) => space.refuse(line, 2, words));
});

it('shows a stack trace when asked', async () => {
  expect((await space.run('superpixels absent.png --debug')).stderr).toMatch(/^\s+at /m);
});
