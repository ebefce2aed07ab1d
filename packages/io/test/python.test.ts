import { requirePython } from '@depthcut/testing/node';
import { expect, test } from 'vitest';
import {
  decodeIds,
  defaultClass,
  encodeCoco,
  encodeFractions,
  encodeIds,
  encodeLabels,
  encodeMask,
  encodeNpy,
  encodePly,
  toRgb,
} from '../src/internal';
import { exportCoco, importDataset, openDataset, readFrame, readIds, readInputFile } from '../src/node/internal';
import { colorBytes, colorPng, frameFiles, grid, SIZE, writeFolder } from './fixtures';

const TIMEOUT = { timeout: 60_000 };

/** Runs Python in a folder, and gives the value of its `result`. */
function pythonIn(context, folder, code) {
  const python = requirePython(context, ['numpy', 'PIL', 'pycocotools']);
  const preamble =
    'import json, os, sys, numpy as np\nfrom PIL import Image\nfrom pycocotools import coco, mask\nos.chdir(sys.argv[1])\nresult = None';
  return JSON.parse(python('-c', `${preamble}\n${code}\nprint(json.dumps(result))`, folder).trim().split('\n').at(-1));
}

test('Pillow and numpy read the images, arrays and clouds that are written', TIMEOUT, async (context) => {
  const classes = [defaultClass(1, 'a'), defaultClass(200, 'b')];
  const labels = Uint16Array.from(grid((x, y) => [0, 1, 200][(x + y * y) % 3]));
  const instances = Uint16Array.from(grid((x, y) => x * y * 21));
  const frame = {
    ...SIZE,
    color: colorBytes(),
    depth: Float32Array.from(grid((x) => (x < 2 ? 0 : 2))),
    camera: { ...SIZE, fx: 50, fy: 40, cx: 12, cy: 20 },
  };
  const at = await writeFolder({
    'labels.png': encodeLabels({ ...SIZE, labels }, classes),
    'ids.png': encodeIds(instances, SIZE),
    'fractions.png': encodeFractions({ width: 3, height: 1, values: Float32Array.of(0, 0.4, 1) }),
    'array.npy': encodeNpy(Int32Array.from(instances), SIZE),
    'cloud.ply': encodePly(frame, { labels, instances }),
  });
  const result = pythonIn(
    context,
    at(),
    `
header, body = open('cloud.ply', 'rb').read().split(b'end_header\\n')
types = {'float': '<f4', 'uchar': 'u1', 'ushort': '<u2'}
lines = [line.split() for line in header.decode().splitlines()]
cloud = np.frombuffer(body, [(line[2], types[line[1]]) for line in lines if line[0] == 'property'])
result = {name: np.asarray(Image.open(name + '.png')).ravel().tolist() for name in ['labels', 'ids', 'fractions']}
result |= {'color': Image.open('labels.png').getpalette()[600:], 'array': np.load('array.npy')[5].tolist()}
result |= {'vertices': [len(cloud), int(lines[3][2])], 'vertex': cloud[62].tolist()}`,
  );
  expect(result).toEqual({
    labels: [...labels],
    ids: [...instances],
    fractions: [0, 102, 255],
    color: toRgb(classes[1].color),
    array: [...instances.subarray(5 * 64, 6 * 64)],
    vertices: [62 * 48, 62 * 48],
    vertex: [expect.closeTo(-0.4), expect.closeTo(-0.95), 2, 6, 4, 200, 0, 42],
  });
});

test("Pillow's PNGs of every bit depth and its float TIFF are read exactly", TIMEOUT, async (context) => {
  const size = { width: 13, height: 5 };
  const at = await writeFolder({ 'color.png': colorPng(size) });
  pythonIn(
    context,
    at(),
    `
ramp = np.arange(65).reshape(5, 13)
for bits in [1, 2, 4, 8]:
    image = Image.fromarray((ramp % 2**bits).astype('u1')).convert('P')
    image.putpalette([255, 0, 0] * 2**bits)
    image.save(f'{bits}.png', bits=bits, transparency=0)
Image.fromarray(ramp % 2 == 1).save('mask.png')
Image.fromarray((ramp / 16).astype('f4')).save('depth.tiff')`,
  );
  for (const [name, bits] of [
    [1, 1],
    [2, 2],
    [4, 4],
    [8, 8],
    ['mask', 1],
  ]) {
    const expected = Uint16Array.from(grid((x, y) => (13 * y + x) % 2 ** bits, size));
    expect((await readIds(at(`${name}.png`))).ids).toEqual(expected);
    expect((await decodeIds(await readInputFile(at(`${name}.png`)))).ids).toEqual(expected);
  }
  const { depth } = await readFrame({ color: at('color.png'), depth: at('depth.tiff') });
  expect([...depth]).toEqual(grid((x, y) => (13 * y + x) / 16, size));
});

test(
  'pycocotools reads exported masks and polygons as the labels, and writes the same RLE',
  TIMEOUT,
  async (context) => {
    const labelAt = (x, y) => (Math.abs(Math.hypot(x - 20, y - 20) - 10) < 5 ? 1 : x + y === 80 || x > 61 ? 2 : 0);
    const at = await writeFolder({ ...frameFiles('a', labelAt), 'classes.csv': 'id,name\n1,ball\n2,dust' });
    const dataset = await openDataset(at());
    await writeFolder(
      {
        'rle.json': (await exportCoco(dataset)).bytes,
        'polygons.json': (await exportCoco(dataset, { polygons: true })).bytes,
      },
      at(),
    );
    const result = pythonIn(
      context,
      at(),
      `
result = []
for name in ['rle.json', 'polygons.json']:
    data = coco.COCO(name)
    for item in data.anns.values():
        rle = data.annToRLE(item)
        assert mask.area(rle) == item['area'] and mask.toBbox(rle).tolist() == item['bbox']
    result.append(sum(data.annToMask(item) * item['category_id'] for item in data.anns.values()).ravel().tolist())
result.append(mask.encode(np.asfortranarray(np.asarray(Image.open('labels/a.png')) > 0))['counts'].decode())`,
    );
    expect(result).toEqual([grid(labelAt), grid(labelAt), encodeMask(grid(labelAt), SIZE).counts]);
  },
);

test('imported polygons cover what pycocotools draws, but for a few edge pixels', TIMEOUT, async (context) => {
  const content = JSON.parse(
    Buffer.from(encodeCoco([{ ...SIZE, fileName: 'a.png', objects: [] }], [defaultClass(1, 'a')]).bytes),
  );
  content.annotations = [
    { id: 1, image_id: 1, category_id: 1, segmentation: [[3.2, 4.7, 70, 9.1, 30.6, 20.3, 44.4, 45.9, -5, 38.8]] },
  ];
  const at = await writeFolder({ ...frameFiles('a'), 'coco.json': JSON.stringify(content) });
  await importDataset({ sources: [at('coco.json')], unlabelled: 'ignore', folder: at() });
  const overlap = pythonIn(
    context,
    at(),
    `
data = coco.COCO('coco.json')
theirs, ours = data.annToMask(data.anns[1]) > 0, np.asarray(Image.open('labels/a.png')) > 0
result = (theirs & ours).sum() / (theirs | ours).sum()`,
  );
  expect(overlap).toBeGreaterThan(0.98);
});
