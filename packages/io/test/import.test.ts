import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import hdf5 from 'h5wasm/node';
import { describe, expect, test } from 'vitest';
import { encodeMask, encodePng } from '../src/internal';
import { exportCoco, importDataset, openDataset, readFrame, readIds, readLabelledFrame } from '../src/node';
import { colorImage, colorPng, frameFiles, greyPng, grid, matBytes, SIZE, writeFolder } from './fixtures';

/** Each frame, with the name of the class at a pixel. */
async function readAll(folder, options) {
  const dataset = await openDataset(folder, options);
  const table = await dataset.readClasses();
  const frames = await Promise.all(dataset.frames.map((reference) => readLabelledFrame(reference, table)));
  return frames.map(({ frame, truth }) => ({
    frame,
    truth,
    classAt: (x, y) => table.classes.find(({ id }) => id === truth.labels[y * truth.width + x])?.name,
  }));
}

describe('captures', () => {
  test('become a dataset that knows its camera and unit; a bad frame stops no other', async () => {
    const at = await writeFolder({
      'in/1.png': colorPng(),
      'in/2.png': colorPng(),
      'in/3.png': colorPng(),
      'in/1_depth.png': greyPng(() => 10_000),
      'in/2_depth.png': colorPng(),
    });
    const summary = await importDataset({
      sources: [at('in')],
      color: '*.png',
      depth: '*_depth.png',
      camera: 'tum',
      folder: at('out'),
    });
    expect(summary).toMatchObject({
      frames: 1,
      problems: [expect.stringContaining('2_depth.png: is a colour PNG')],
      warnings: [expect.stringContaining('3.png')],
    });
    const frame = await readFrame((await openDataset(at('out'))).frames[0]);
    expect([frame.depth[0], frame.camera.fx]).toEqual([2, 52.5]);
    expect(readdirSync(at('out'))).toEqual(['camera.json', 'color', 'depth']);
  });

  test('from a second camera join a dataset with their own camera files', async () => {
    const at = await writeFolder({ 'c1.png': colorPng(), 'c2.png': colorPng(), 'd.png': greyPng(() => 5000) });
    for (const [color, camera] of [
      ['c1.png', 'tum'],
      ['c2.png', 'kinect'],
    ]) {
      await importDataset({ color: at(color), depth: at('d.png'), camera, folder: at('out') });
    }
    const frames = await Promise.all((await openDataset(at('out'))).frames.map(readFrame));
    expect(frames.map(({ depth }) => depth[0])).toEqual([1, 5]);
  });

  test('of one name in several folders are told apart, and a pattern must match', async () => {
    const at = await writeFolder({
      'a/rgb/0.png': colorPng(),
      'b/rgb/0.png': colorPng(),
      'a/z/0.png': greyPng(),
      'b/z/0.png': greyPng(() => 2000),
    });
    await importDataset({ color: at('*/rgb/*'), depth: at('*/z/*'), folder: at('out') });
    const { frames } = await openDataset(at('out'));
    expect([frames.map(({ name }) => name), (await readFrame(frames[1])).depth[0]]).toEqual([['a-0', 'b-0'], 2]);
    await expect(importDataset({ color: at('*.jpg'), folder: at('out') })).rejects.toThrow('No file matches');
  });

  test('are found by patterns with backslashes or brackets, and named without their role', async () => {
    const at = await writeFolder({
      'take (1)/frame-0.color.png': colorPng(),
      'take (1)/frame-0.color.json': '{}',
      'take (1)/frame-0.depth.png': greyPng(),
      'take (1)/frame-1.depth.png': greyPng(),
    });
    const patterns = { color: 'take (1)\\*.color.*', depth: '.\\take (1)\\*.depth.png' };
    expect(await importDataset({ sources: [at()], ...patterns, folder: at('out') })).toMatchObject({
      problems: [],
      unpaired: [at('take (1)/frame-1.depth.png')],
    });
    expect([readdirSync(at('out/color')), readdirSync(at('out/depth'))]).toEqual([['frame-0.png'], ['frame-0.png']]);
  });

  test('never join a dataset so that frames stop opening', async () => {
    const at = await writeFolder({
      '1.png': colorPng(),
      '1.jpg': colorImage().jpeg().toBuffer(),
      '2.png': colorPng(),
      'z/1.png': greyPng(),
      'z/2.png': greyPng(),
    });
    const add = (color, depth) => importDataset({ sources: [at()], color, depth, folder: at('out') });
    await add('1.png');
    await expect(add('2.png', 'z/2.png')).rejects.toThrow('would have frames with depth and frames without (1)');
    expect((await add('1.jpg', 'z/*')).problems).toEqual([expect.stringContaining('1.png: is already there')]);
    expect(await add('1.png', 'z/*')).toMatchObject({ frames: 1 });
    await expect(add('2.png')).rejects.toThrow('frames without (2)');
  });
});

describe("NYU's files", () => {
  const [width, height] = [5, 3];

  /** Three frames, each marked in its top right corner. */
  async function writeNyu() {
    const at = await writeFolder({
      'splits.mat': matBytes({ trainNdxs: [1, 3], testNdxs: [2, 4] }),
      'mapping.mat': matBytes({ mapClass: [2, 2, 1], className: ['wall', 'seat'] }),
    });
    await hdf5.ready;
    const file = new hdf5.File(at('nyu.mat'), 'w');
    const add = (name, Values, valueAt, planes = [0]) => {
      const data = [0, 1, 2].flatMap((frame) =>
        planes.flatMap((plane) =>
          grid((y, x) => valueAt(x === 4 && y === 0, frame, x, plane), { width: height, height: width }),
        ),
      );
      file.create_dataset({
        name,
        data: Values.from(data),
        shape: planes.length > 1 ? [3, 3, width, height] : [3, width, height],
      });
    };
    add('images', Uint8Array, (marked, frame, _, plane) => (marked ? 100 + 10 * frame + plane : 0), [0, 1, 2]);
    add('depths', Float32Array, (marked, frame) => (marked ? 1 + frame : 4));
    add('rawDepths', Float32Array, (marked) => (marked ? 0 : 4));
    add('labels', Uint16Array, (marked, _, x) => (marked ? 1 : x < 2 ? 2 : 3));
    add('instances', Uint8Array, (_, __, x) => (x === 1 ? 2 : 1));
    const names = ['chair', 'stool', 'wall'].map((name) =>
      file.create_dataset({ name, data: Uint16Array.from(Buffer.from(name)) }).create_reference(),
    );
    file.create_dataset({ name: 'names', data: names, shape: [1, 3] });
    file.close();
    return at;
  }

  test('come out the right way round, with splits counted from 1 and instances across classes', async () => {
    const at = await writeNyu();
    const summary = await importDataset({
      sources: ['splits.mat', 'nyu.mat', 'mapping.mat'].map((name) => at(name)),
      folder: at('out'),
    });
    expect(summary).toMatchObject({ frames: 3, warnings: [expect.stringContaining('name 1 frames')] });
    const [first, last] = await readAll(at('out'), { split: 'train' });
    expect([...first.frame.color.subarray(12, 15), first.frame.depth[4]]).toEqual([100, 101, 102, 1]);
    expect([...last.frame.color.subarray(12, 15), last.frame.depth[4]]).toEqual([120, 121, 122, 3]);
    expect([last.classAt(4, 0), last.classAt(4, 1)]).toEqual(['seat', 'wall']);
    expect([...(await readIds(at('out/instances/0003.png'))).ids.subarray(0, 5)]).toEqual([1, 2, 3, 3, 4]);
  });

  test('give raw depth and all classes on request, and are refused when cut off', async () => {
    const at = await writeNyu();
    await importDataset({ sources: [at('nyu.mat')], rawDepth: true, folder: at('out') });
    const [{ frame, classAt }] = await readAll(at('out'));
    expect([frame.depth[4], frame.depth[0], classAt(4, 0)]).toEqual([0, 4, 'chair']);
    writeFileSync(at('cut.mat'), readFileSync(at('nyu.mat')).subarray(0, 3000));
    await expect(importDataset({ sources: [at('cut.mat')], folder: at('out') })).rejects.toThrow(
      /cut.mat: is cut off or damaged/,
    );
  });
});

describe('labelme', () => {
  const labelme = (image, shapes) =>
    JSON.stringify({ imagePath: `..\\${image}`, imageWidth: 64, imageHeight: 48, shapes });
  const shape = (label, shape_type, points, more) => ({ label, shape_type, points, ...more });
  const wall = shape('wall', 'rectangle', [
    [64, 10],
    [0, 0],
  ]);

  async function writeAnnotated() {
    const mask = Buffer.from(
      await encodePng({ width: 2, height: 1, channels: 1, values: Uint8Array.of(0, 255) }),
    ).toString('base64');
    const shapes = [
      wall,
      shape(
        'chair',
        'polygon',
        [
          [0, 20],
          [20, 20],
          [0, 40],
        ],
        { group_id: 1 },
      ),
      shape('Chair', 'polygon', [
        [0, 0],
        [9, 9],
      ]),
      shape(
        'chair',
        'circle',
        [
          [50, 30],
          [55, 30],
        ],
        { group_id: 1 },
      ),
      shape('table', 'linestrip', [
        [30, 20],
        [30, 40],
      ]),
      shape(
        'table',
        'mask',
        [
          [60, 45],
          [61, 45],
        ],
        { mask },
      ),
      shape('__ignore__', 'point', [[5, 5]]),
    ];
    return writeFolder({
      'a.png': colorPng(),
      'b.png': colorPng(),
      'z/a.png': greyPng(),
      'z/b.png': greyPng(),
      'notes/a.json': labelme('a.png', shapes),
      'notes/b.json': labelme('b.png', [wall]),
      'notes/camera.json': '{}',
    });
  }

  test('shapes are painted, with one class list for all images and a background', async () => {
    const at = await writeAnnotated();
    const summary = await importDataset({ sources: [at('notes')], depth: at('z/*'), folder: at('out') });
    expect(summary).toMatchObject({ frames: 2, labelled: 2, problems: [] });
    expect(summary.warnings.join()).toContain('shapes[2], a "Chair" with too few points');
    const [a, b] = await readAll(at('out'));
    const places = [
      [20, 9],
      [20, 10],
      [2, 22],
      [50, 34],
      [34, 30],
      [61, 45],
      [60, 45],
      [5, 5],
    ];
    expect(places.map((place) => a.classAt(...place))).toEqual([
      'wall',
      'background',
      'chair',
      'chair',
      'table',
      'table',
      'background',
      undefined,
    ]);
    expect(a.truth.objects[22 * 64 + 2]).toBe(a.truth.objects[30 * 64 + 50]);
    expect(b.truth.labels[20]).toBe(a.truth.labels[20]);
  });

  test.each([
    [6, 48, 64, [0, 47]],
    [3, 64, 48, [63, 47]],
  ])(
    'drawn on a photo with EXIF orientation %i are turned back to the image as stored',
    async (orientation, imageWidth, imageHeight, corner) => {
      const shapes = [
        shape('cup', 'rectangle', [
          [0, 0],
          [2, 2],
        ]),
      ];
      const at = await writeFolder({
        'a.jpg': colorImage().withMetadata({ orientation }).jpeg().toBuffer(),
        'a.json': JSON.stringify({ imagePath: 'a.jpg', imageWidth, imageHeight, shapes }),
      });
      await importDataset({ sources: [at('a.json')], folder: at('out') });
      const [{ classAt }] = await readAll(at('out'));
      expect([classAt(...corner), classAt(0, 0)]).toEqual(['cup', 'background']);
    },
  );

  test('are added to a dataset under its own class list, and never replace its labels', async () => {
    const at = await writeAnnotated();
    await writeFolder(
      { ...frameFiles('a', () => 7), ...frameFiles('b'), 'classes.csv': 'id,name,from\n1,Wall,7\n' },
      at('out'),
    );
    const importing = (source, options) => importDataset({ sources: [at(source)], folder: at('out'), ...options });
    await expect(importing('notes/b.json')).rejects.toThrow('Add the row "8,background", or give --unlabelled ignore');
    await expect(importing('notes/a.json', { unlabelled: 'ignore' })).rejects.toThrow('has no class "chair"');
    await importing('notes/b.json', { unlabelled: 'ignore' });
    const [, b] = await readAll(at('out'));
    expect([b.classAt(0, 0), b.classAt(0, 20)]).toEqual(['Wall', undefined]);
    writeFileSync(at('notes/a.json'), labelme('a.png', [wall]));
    expect((await importing('notes/a.json', { unlabelled: 'ignore' })).problems).toEqual([
      expect.stringContaining('is already there'),
    ]);
  });
});

describe('COCO', () => {
  const coco = (annotations) =>
    JSON.stringify({
      images: [{ id: 5, file_name: 'color/a.png', ...SIZE }],
      categories: [
        { id: 0, name: 'cup' },
        { id: 7, name: 'table' },
      ],
      annotations: annotations.map((annotation) => ({ image_id: 5, category_id: 0, ...annotation })),
    });
  const importInto = async (annotations) => {
    const at = await writeFolder({ ...frameFiles('a'), 'coco.json': coco(annotations) });
    await importDataset({ sources: [at('coco.json')], folder: at() });
    return at;
  };

  test('polygons and both RLE encodings are read, the smaller object on top', async () => {
    const at = await importInto([
      {
        segmentation: encodeMask(
          grid((x, y) => Number(x === 3 && y === 4)),
          SIZE,
        ),
        area: 1,
      },
      {
        segmentation: [
          [0, 0, 20, 0, 20, 10, 0, 10],
          [1, 1, 30, 30],
        ],
        area: 200,
        category_id: 7,
      },
      { segmentation: { size: [48, 64], counts: [63 * 48, 48] }, iscrowd: 1 },
    ]);
    const [{ classAt, truth }] = await readAll(at());
    expect([classAt(3, 4), classAt(19, 9), classAt(20, 9), classAt(25, 25), classAt(63, 47)]).toEqual([
      'cup',
      'table',
      'background',
      'background',
      'cup',
    ]);
    expect([truth.labels[0], truth.labels[63]]).toEqual([8, 1]);
    const exported = JSON.parse(new TextDecoder().decode((await exportCoco(await openDataset(at()))).bytes));
    expect(exported.annotations.map(({ area, iscrowd }) => [area, iscrowd])).toEqual([
      [48, 1],
      [199, 0],
      [1, 0],
    ]);
  });

  test.each([
    [{ bbox: [0, 0, 1, 1] }, 'holds only boxes'],
    [{ segmentation: { size: [64, 48], counts: [3072] } }, '"size" is [height, width]'],
    [{ segmentation: { size: [48, 64], counts: [1, 2] } }, 'do not add up'],
    [{ category_id: 3 }, 'has category 3, which is not listed'],
    [{ segmentation: 'x' }, 'annotations[0].segmentation'],
  ])('a faulty annotation is named (%#)', async (annotation, cause) => {
    await expect(importInto([annotation])).rejects.toThrow(cause);
  });

  test('an exported dataset is imported as it was, down to single pixels', async () => {
    const labelAt = (x, y) => (x * x + 3 * y) % 4;
    const at = await writeFolder({ ...frameFiles('a', labelAt), 'classes.csv': 'id,name\n1,wall\n2,chair\n3,lamp' });
    writeFileSync(at('coco.json'), (await exportCoco(await openDataset(at()), { stuff: true })).bytes);
    await importDataset({ sources: [at('coco.json')], depth: at('depth/*'), unlabelled: 'ignore', folder: at('copy') });
    expect([...(await readAll(at('copy')))[0].truth.labels]).toEqual(grid(labelAt));
  });
});
