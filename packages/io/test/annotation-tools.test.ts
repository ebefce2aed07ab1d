import { readdirSync, truncateSync } from 'node:fs';
import { createRandom } from '@depthcut/core';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { encodeMask } from '../src';
import { parseAnnotations } from '../src/import/annotation-file';
import { exportCoco, importDataset, openDataset, readFrame, readIds } from '../src/node';
import { sumUpProblems } from '../src/problems';
import { greyPng, grid, SIZE, writeFolder } from './fixtures';

/** Blocks of random grey, different for each number. */
function picture(number) {
  const random = createRandom('picture', number);
  const blocks = Array.from({ length: 48 }, () => random.below(256));
  const grey = Uint8Array.from(grid((x, y) => blocks[8 * (y >> 3) + (x >> 3)]));
  return sharp(grey, { raw: { ...SIZE, channels: 1 } });
}
const png = (number) => picture(number).png().toBuffer();

/** Frame N has the depth N metres. */
const capture = (numbers, colorFolder = 'rgb/') =>
  Object.fromEntries(
    numbers.flatMap((number) => [
      [`${colorFolder}000${number}.png`, png(number)],
      [`depth/000${number}.png`, greyPng(() => 1000 * number)],
    ]),
  );

const box = (left, top, right, bottom) => [
  [left, top],
  [right, top],
  [right, bottom],
  [left, bottom],
];
const polygon = (...sides) => [box(...sides).flat()];
const mask = (left, right) =>
  encodeMask(
    grid((x, y) => Number(x >= left && x < right && y < 10)),
    SIZE,
  );

function coco(names, annotations, { size = SIZE, categories = [{ id: 1, name: 'cup' }] } = {}) {
  return JSON.stringify({
    images: names.map((name, id) => ({ id, file_name: name, ...size })),
    annotations: annotations.map((annotation) => ({ image_id: 0, category_id: 1, ...annotation })),
    categories,
  });
}

/** Imports, and gives the summary with each frame's depth and the pixel count of each of its classes and objects. */
async function imported(at, sources, { color, depth = 'depth/*.png', ...options } = {}) {
  const patterns = { color: color && at(color), depth: depth ? at(depth) : undefined };
  const summary = await importDataset({ sources: sources.map(at), ...patterns, ...options, folder: at('out') });
  if (summary.labelled === 0) return summary;
  const dataset = await openDataset(at('out'));
  const { classes, classOfStored } = await dataset.readClasses();
  const found = {};
  for (const reference of dataset.frames) {
    const frame = (found[reference.name] = { depth: (await readFrame(reference)).depth?.[0] });
    if (!reference.labels) continue;
    const [labels, instances] = await Promise.all([reference.labels, reference.instances].map(readIds));
    const areas = new Map();
    labels.ids.forEach((stored, pixel) => {
      const name = classes.find(({ id }) => id === classOfStored[stored])?.name ?? 'unlabelled';
      const key = name + (instances.ids[pixel] > 0 || stored === 0 ? '' : ' crowd');
      if (name !== 'background')
        areas.set(`${key}/${instances.ids[pixel]}`, (areas.get(`${key}/${instances.ids[pixel]}`) ?? 0) + 1);
    });
    for (const [key, area] of areas) (frame[key.split('/')[0]] ??= []).push(area);
  }
  return { ...summary, found, classes: classes.map(({ name }) => name) };
}

describe('Roboflow', () => {
  const JSON_FILE = 'train/_annotations.coco.json';
  const categories = [
    { id: 0, name: 'cups', supercategory: 'none' },
    { id: 1, name: 'cup', supercategory: 'cups' },
  ];
  const TRUE = { '0001': { depth: 1, cup: [100] }, '0002': { depth: 2, cup: [200] }, '0003': { depth: 3, cup: [300] } };

  /** Each copy is [frame, change]. Each hash ends in another frame's number. */
  function exported(copies, { scale = [1, 1], more } = {}) {
    const names = copies.map(
      ([number], index) => `000${number}_png.rf.${'abcdef'[index].repeat(31)}${(number % 3) + 1}.jpg`,
    );
    const size = { width: 64 * scale[0], height: 48 * scale[1] };
    const files = copies.map(([number, change = (image) => image], index) => [
      `train/${names[index]}`,
      change(picture(number).resize({ ...size, fit: 'fill' }))
        .jpeg()
        .toBuffer(),
    ]);
    const annotations = copies.map(([number, change], index) => ({
      image_id: index,
      segmentation: polygon(0, 0, 10 * number * scale[0], (change ? 7 : 10) * scale[1]),
    }));
    const content = coco(names, annotations, { size, categories });
    return writeFolder({ ...capture([1, 2, 3]), ...Object.fromEntries(files), [JSON_FILE]: content, ...more });
  }
  const flip = (image) => image.flop();

  test.each([undefined, 'rgb/*.png'])('names lead back to their frames, with --color %s', async (color) => {
    const { found, classes, problems } = await imported(await exported([[1], [2], [3]]), [JSON_FILE], { color });
    expect([found, classes, problems]).toEqual([TRUE, ['cup', 'background'], []]);
  });

  test('stretched copies label the originals, and are refused in their place', async () => {
    const at = await exported([[1], [2], [3]], { scale: [1.5, 2] });
    expect((await imported(at, [JSON_FILE])).problems.join()).toContain('Give the original images with --color');
    expect((await imported(at, [JSON_FILE], { color: 'rgb/*' })).found).toEqual(TRUE);
  });

  test('of augmented copies, only an unmoved one labels the original', async () => {
    const at = await exported([[1, flip], [1], [2, flip], [3]]);
    await expect(imported(at, [JSON_FILE])).rejects.toThrow('Roboflow has made several versions of an image');
    const { found, problems } = await imported(at, [JSON_FILE], { color: 'rgb/*' });
    expect(found).toEqual({ ...TRUE, '0002': { depth: 2 } });
    expect(problems).toEqual([expect.stringMatching(/0002_png.*is not the picture.*not augmented/)]);
  });

  test.each([
    '* Resize to 64x48 (Fit (black edges))',
    'The following augmentation was applied to create 1 versions:\n* 50% probability of horizontal flip',
  ])('copies are not paired with depth if the notes say that they moved (%#)', async (notes) => {
    const at = await exported([[1, flip]], { more: { 'README.roboflow.txt': notes } });
    await expect(imported(at, [JSON_FILE])).rejects.toThrow(notes.split('* ')[1]);
  });
});

describe('Label Studio', () => {
  const cup = [{ segmentation: polygon(0, 0, 10, 10) }];

  test.each([
    'images/7c1e0f43-0002.png',
    'images\\9a0b11c1__7c1e0f43-0002.png',
    '..\\..\\label-studio\\media\\upload\\1\\7c1e0f43-0002.png',
    '/data/upload/1/7c1e0f43-0002.png',
    '/data/local-files/?d=my%20capture%2Frgb%2F0002.png',
    'https://example.com/rgb/0002.png?signature=a/1.png',
  ])('%s is frame 0002', async (name) => {
    const at = await writeFolder({ ...capture([1, 2]), 'result.json': coco([name], cup) });
    const { found } = await imported(at, ['result.json'], { color: 'rgb/*' });
    expect(found).toEqual({ '0001': { depth: 1 }, '0002': { depth: 2, cup: [100] } });
  });

  test('its own copies are paired with the depth, and a skipped image gets no labels', async () => {
    const names = ['images/7c1e0f41-0002.png', 'images/7c1e0f42-0001.png'];
    const at = await writeFolder({
      ...capture([1, 2]),
      [names[0]]: png(2),
      [names[1]]: png(1),
      'result.json': coco(names, cup, { size: { width: null, height: null } }),
    });
    const { found } = await imported(at, ['result.json']);
    expect(found).toEqual({ '0001': { depth: 1 }, '0002': { depth: 2, cup: [100] } });
  });
});

describe('COCO', () => {
  const crowd = (left, more) => ({ segmentation: mask(left, left + 10), iscrowd: 1, ...more });
  const outline = { segmentation: polygon(0, 20, 20, 30) };
  const importOne = async (annotations, options) => {
    const at = await writeFolder({ ...capture([1], ''), 'a.json': coco(['0001.png'], annotations, options) });
    return (await imported(at, ['a.json'])).found['0001'];
  };

  test("CVAT's masks are objects, and the frames that nobody annotated get no labels", async () => {
    const attributes = { occluded: false };
    const source = 'annotations/instances_default.json';
    const at = await writeFolder({
      ...capture([1, 2], 'images/default/'),
      [source]: coco(['0001.png', '0002.png'], [crowd(0, { attributes }), { ...outline, attributes }]),
    });
    const { found } = await imported(at, [source]);
    expect(found).toEqual({ '0001': { depth: 1, cup: [100, 200] }, '0002': { depth: 2 } });
  });

  test.each([
    ['two crowds of a class are objects', [crowd(0), crowd(10), outline], { cup: [100, 100, 200] }],
    ['one crowd stays one', [crowd(0), outline], { 'cup crowd': [100], cup: [200] }],
    [
      'a box alone is unlabelled',
      [outline, { bbox: [0, 0, 5, 5] }, { bbox: [0, 20, 20, 10] }],
      { cup: [200], unlabelled: [25] },
    ],
    [
      'the smaller is on top, whatever "area" says',
      [{ segmentation: box(0, 20, 5, 25).flat(), area: 999 }, outline],
      { cup: [25, 175] },
    ],
  ])('%s', async (_, annotations, classes) => {
    expect(await importOne(annotations)).toEqual({ depth: 1, ...classes });
  });

  test('polygons between 0 and 1, and other formats, are refused with what to give', async () => {
    await expect(importOne([{ segmentation: polygon(0, 0, 0.5, 1) }])).rejects.toThrow('Multiply them');
    const at = await writeFolder({ 'tasks.json': '[{"annotations":[]}]', 'cvat.xml': '<annotations/>' });
    for (const name of ['tasks.json', 'cvat.xml'])
      await expect(imported(at, [name])).rejects.toThrow('Export the annotations as COCO');
  });

  test("another capture's labels never land on a frame of the same name", async () => {
    const at = await writeFolder({ ...capture([1]), 'b/0001.png': png(7), 'b/a.json': coco(['0001.png'], [outline]) });
    await imported(at, [], { color: 'rgb/*' });
    expect((await imported(at, ['b/a.json'], { depth: '' })).problems.join()).toContain('is not the picture');
    expect(await imported(at, ['b/a.json'])).toMatchObject({ frames: 0, labelled: 0 });
    expect(readdirSync(at('out'))).not.toContain('labels');
  });

  test('frames that are named by their folders find their labels', async () => {
    const at = await writeFolder({
      ...Object.fromEntries([1, 2].map((number) => [`in/s${number}/rgb/0.png`, png(number)])),
      'a.json': coco(['s2/rgb/0.png'], [outline]),
    });
    const { found } = await imported(at, ['a.json'], { color: 'in/*/rgb/*', depth: '' });
    expect(found).toEqual({ 's1-0': {}, 's2-0': { cup: [200] } });
  });

  test('a class list with a row for the rest gains a background', async () => {
    const at = await writeFolder({
      ...capture([1], ''),
      'a.json': coco(['0001.png'], [outline]),
      'list.csv': 'id,name,from\n0,unlabelled,rest\n1,cup,\n',
    });
    const { found, classes } = await imported(at, ['a.json'], { classes: at('list.csv') });
    expect([found['0001'], classes]).toEqual([{ depth: 1, cup: [200] }, ['cup', 'background']]);
  });

  test('a file is read alike in pieces of any size, with a byte-order mark and more numbers than one block holds', async () => {
    const long = Array.from({ length: 150_000 }, (_, index) => index % 40);
    const annotations = [long, long, box(1, 2, 3, 4.5).flat()].map((list) => ({ segmentation: [list] }));
    const bytes = Buffer.from(`\ufeff${coco(['é.png'], annotations)}\r\n`);
    const pieces = [...Array.from(bytes.subarray(0, 99), (byte) => Uint8Array.of(byte)), bytes.subarray(99)];
    const [image] = (await parseAnnotations({ name: 'a.json' }, pieces)).images;
    const lists = image.objects().map(({ shapes }) => shapes[0].polygon.flat().join());
    expect([image.paths, lists.toSorted()]).toEqual([
      ['é.png'],
      annotations.map(({ segmentation }) => segmentation.join()),
    ]);
  });

  test('a file above the limit is refused unread, and missing images make one error', async () => {
    const names = Array.from({ length: 500 }, (_, index) => `${index}.jpg`);
    const at = await writeFolder({ 'huge.json': '', 'a.json': coco(names, [outline]) });
    truncateSync(at('huge.json'), 1e9 + 1);
    await expect(imported(at, ['huge.json'])).rejects.toThrow('limit of 1 GB');
    const { problems } = await imported(at, ['a.json'], { depth: '' });
    expect(problems).toEqual([expect.stringContaining('0.jpg, 1.jpg, 2.jpg and 497 more')]);
  });

  test('errors that repeat are summed up, and hide no other', () => {
    const repeated = Array.from(
      { length: 50 },
      (_, index) => `rgb/${index}.png: is ${index}x9, unlike d/${index}.png.`,
    );
    expect(sumUpProblems([...repeated, 'a.png: is empty.'])).toEqual([
      ...repeated.slice(0, 3),
      'a.png: is empty.',
      expect.stringContaining('47 more'),
    ]);
  });

  test('labels of another size than their image are not exported', async () => {
    const labels = greyPng(() => 1, { width: 32, height: 24 });
    const at = await writeFolder({ 'color/a.png': png(1), 'labels/a.png': labels, 'classes.csv': 'id,name\n1,cup' });
    expect(await exportCoco(await openDataset(at()))).toMatchObject({
      images: 0,
      problems: [expect.stringContaining('32x24')],
    });
  });
});

describe('labelme', () => {
  const shape = (label, points, more) => ({ label, points, shape_type: 'polygon', ...more });
  const labelme = (imagePath, shapes, imageData = null) =>
    JSON.stringify({ shapes, imagePath, imageData, imageWidth: 64, imageHeight: 48 });
  const importShapes = async (shapes) =>
    imported(await writeFolder({ ...capture([1], ''), '0001.json': labelme('0001.png', shapes) }), ['0001.json']);

  test('each shape of a group lies at its own place in the order', async () => {
    const { found } = await importShapes([
      shape('chair', box(0, 0, 10, 40), { group_id: 1 }),
      shape('person', box(10, 0, 40, 40)),
      shape('chair', box(10, 20, 30, 25), { group_id: 1 }),
    ]);
    expect(found['0001']).toEqual({ depth: 1, chair: [500], person: [1100] });
  });

  test.each(['oriented_rectangle', 'rotation', 'quadrilateral', 'rectangle'])(
    'a %s of four points is filled',
    async (type) => {
      const corners = [
        [20, 0],
        [40, 10],
        [35, 20],
        [15, 10],
      ];
      expect((await importShapes([shape('book', corners, { shape_type: type })])).found['0001'].book).toEqual([250]);
    },
  );

  test('a shape that is no area is named', async () => {
    await expect(importShapes([shape('car', box(0, 0, 9, 9), { shape_type: 'cuboid' })])).rejects.toThrow('"cuboid"');
  });

  /** File N names the image N + 1, and holds the picture that `shown` says. */
  async function writeStale(folder, shown) {
    const files = [1, 2, 3].map(async (number) => {
      const data = shown && (await picture(shown(number)).jpeg().toBuffer()).toString('base64');
      const shapes = [shape(['apple', 'book', 'cup'][number - 1], box(0, 0, 10, 10))];
      return [`${folder}/000${number}.json`, labelme(`..\\rgb\\000${(number % 3) + 1}.png`, shapes, data)];
    });
    return writeFolder({ ...capture([1, 2, 3]), ...Object.fromEntries(await Promise.all(files)) });
  }

  test.each([
    ['rgb', undefined, 'apple book cup'],
    ['rgb', (number) => number, 'apple book cup'],
    ['notes', (number) => number, 'apple book cup'],
    ['rgb', (number) => (number % 3) + 1, 'cup apple book'],
  ])('renamed files in %s label the picture that they hold or lie beside (%#)', async (folder, shown, names) => {
    const { found, problems } = await imported(await writeStale(folder, shown), [folder]);
    const labels = Object.values(found).map((frame) => Object.keys(frame)[1]);
    expect([labels.join(' '), problems]).toEqual([names, []]);
  });

  test('renamed files are refused where nothing shows which name is right', async () => {
    const { labelled, problems } = await imported(await writeStale('notes'), ['notes']);
    expect([labelled, problems[0]]).toEqual([0, expect.stringContaining('its imagePath is that of "0002"')]);
  });

  test('the upright picture in a file is matched with the photo as stored', async () => {
    const photo = await picture(1).withMetadata({ orientation: 6 }).jpeg().toBuffer();
    const imageData = (await sharp(photo).rotate().png().toBuffer()).toString('base64');
    const content = JSON.stringify({ imagePath: 'a.jpg', imageData, shapes: [shape('cup', box(0, 0, 1, 1))] });
    const at = await writeFolder({ 'a.jpg': photo, 'a.json': content });
    await imported(at, ['a.json'], { depth: '', unlabelled: 'ignore' });
    expect((await readIds(at('out/labels/a.png'))).ids.indexOf(1)).toBe(47 * 64);
  });
});
