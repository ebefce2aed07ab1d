import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createTruth, defaultColor, encodeClasses, parseClasses, toRgb } from '../src/internal';
import { connectedAreas } from '../src/dataset/areas';
import { inspectDataset, openDataset, readFrame, readLabelledFrame, readPrediction } from '../src/node';
import { colorPng, file, frameFiles, greyPng, grid, SIZE, writeFolder } from './fixtures';

const classesOf = (text) => parseClasses(file('classes.csv', text));
const CLASSES = 'id,name\n1,wall\n2,chair\n3,lamp\n';

describe('a class list', () => {
  const CLEAN = 'id,name,object,from\n0,unlabelled,,0 255\n1,wall,,21\n2,"café, small",yes,4 5\n3,rug,no,\n';

  test('has defaults for colours and objects', async () => {
    const { classes, classOfStored } = await classesOf(CLEAN);
    expect(classes.map(({ name, object }) => [name, object])).toEqual([
      ['wall', false],
      ['café, small', true],
      ['rug', false],
    ]);
    expect([0, 3, 4, 5, 21, 255, 1].map((stored) => classOfStored[stored])).toEqual([0, 3, 2, 2, 1, 0, -1]);
    expect(await classesOf(encodeClasses(classes, classOfStored))).toEqual(await classesOf(CLEAN));
  });

  test.each([
    `\uFEFF${CLEAN.replaceAll('\n', '\r\n')}`,
    CLEAN.normalize('NFD'),
    'sep=;\nID;Name;Object;From\n;;;\n0;Unlabelled;;0 255\n\n1; wall ;;21\n2;café, small;YES;4 5\n3.0;rug;No\n;;;\n',
    'My classes\n\n"name"\t"from"\t"id"\t"object"\nrug\t\t3\tfalse\nvoid\t0 255\t0\nwall\t21\t1\ncafé, small\t4 5\t2',
  ])('is the same however it was saved (%#)', async (text) => {
    expect(await classesOf(text)).toEqual(await classesOf(CLEAN));
  });

  test.each([
    ['id,name\n0,chair\n1,table', 'write the row "2,chair,0"'],
    ['id,name\n1,a\n1,b', 'line 3: id 1 is already on line 2'],
    ['id,name,from\n1,a,5\n2,b,5', 'stored id 5 already belongs'],
    ['id,name\none,a', '"one" is not an id'],
    ['id,name\n1,table, round', 'Put quotes around'],
    ['id,name,color\n1,a,red', '"red" is not a colour'],
    ['1,chair', 'has no header row'],
    ['id,name', 'lists no classes'],
    [Buffer.from('id,name\n1,café', 'latin1'), 'is not UTF-8'],
  ])('is refused with the cause (%#)', async (text, cause) => {
    await expect(classesOf(text)).rejects.toThrow(cause);
  });

  test('has 40 default colours that can be told apart', () => {
    const colors = Array.from({ length: 40 }, (_, index) => toRgb(defaultColor(index + 1)));
    const distances = colors.flatMap((first, index) =>
      colors.slice(index + 1).map((second) => Math.hypot(...first.map((level, channel) => level - second[channel]))),
    );
    expect(Math.min(...distances)).toBeGreaterThan(50);
  });
});

describe('the truth', () => {
  test('leaves out the declared ids, and an unclaimed one shows the row to write', async () => {
    const stored = { width: 5, height: 1, ids: Uint16Array.of(0, 1, 40, 255, 894) };
    const table = await classesOf('id,name,from\n0,unlabelled,0 255\n1,wall\n40,other,40 894');
    expect([...createTruth('a.png', stored, table).labels]).toEqual([0, 1, 40, 0, 40]);
    const short = await classesOf('id,name\n1,wall\n40,other');
    expect(() => createTruth('a.png', stored, short)).toThrow(
      /a.png: holds ids 255 894.*"255,NAME".*"0,unlabelled,0 255 894"/,
    );
  });

  test('has an object for each area of one stored id with 100 pixels, or for each instance', async () => {
    const table = await classesOf('id,name,from\n1,seat,1 2');
    const image = (valueAt) => ({ ...SIZE, ids: Uint16Array.from(grid(valueAt)) });
    const stored = image((x, y) => (y >= 10 ? 0 : x < 10 ? 2 : x < 20 ? 1 : x > 54 ? 1 : 0));
    const truth = createTruth('a', stored, table);
    expect([truth.objectCount, truth.objects[0], truth.objects[10], truth.objects[63], truth.labels[63]]).toEqual([
      2, 2, 1, 0, 1,
    ]);
    const given = createTruth(
      'a',
      stored,
      table,
      image((x, y) => (y < 10 && x < 20 ? 900 : 0)),
    );
    expect([given.objectCount, given.objects[0], given.objects[10]]).toEqual([1, 1, 1]);
  });

  test('finds the areas that a flood fill finds', () => {
    const images = fc.tuple(
      fc.integer({ min: 1, max: 8 }),
      fc.integer({ min: 1, max: 8 }),
      fc.uint16Array({ min: 0, max: 2, minLength: 64, maxLength: 64 }),
    );
    const property = fc.property(images, ([width, height, values]) => {
      const ids = values.subarray(0, width * height);
      const expected = new Int32Array(ids.length);
      const flood = (x, y, id, number) => {
        if (x < 0 || x >= width || ids[y * width + x] !== id || expected[y * width + x]) return;
        expected[y * width + x] = number;
        for (const [nextX, nextY] of [
          [x + 1, y],
          [x - 1, y],
          [x, y + 1],
          [x, y - 1],
        ])
          flood(nextX, nextY, id, number);
      };
      for (const id of [1, 2])
        ids.forEach((_, pixel) => flood(pixel % width, Math.floor(pixel / width), id, Math.max(...expected) + 1));
      expect(connectedAreas({ width, height, ids })).toEqual(expected);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

describe('a dataset', () => {
  test('lists plain references by split, however the list was saved', async () => {
    const at = await writeFolder({
      ...frameFiles('a', () => 2),
      ...frameFiles('Café 1'.normalize('NFD')),
      ...frameFiles('c'),
      'color/._a.png': 'junk',
      'classes.csv': CLASSES,
      'splits/some.txt': '\uFEFF# two\r\n"café 1";;\r\n\r\ncolor\\a.png \r\na\r\n',
    });
    const dataset = await openDataset(at(), { split: 'some', depthUnit: 0.002 });
    expect(dataset.frames.map(({ name }) => name)).toEqual(['Café 1', 'a']);
    const [reference, table] = JSON.parse(JSON.stringify([dataset.frames[1], await dataset.readClasses()]));
    const { frame, truth } = await readLabelledFrame(reference, table);
    expect([frame.depth[0], truth.labels[0], truth.objectCount]).toEqual([3, 2, 1]);
    await expect(readLabelledFrame(dataset.frames[0], table)).rejects.toThrow('has no labels');
    await expect(openDataset(at(), { split: 'sum' })).rejects.toThrow('Did you mean "some"');
    await expect(openDataset(at('color'))).rejects.toThrow('is not a dataset');
  });

  test("lays a frame's own camera over the shared one", async () => {
    const at = await writeFolder({
      ...frameFiles('a'),
      ...frameFiles('b'),
      'camera.json': JSON.stringify({ width: 128, height: 96, fx: 100, fy: 100, cx: 64, cy: 48, depthUnit: 0.002 }),
      'cameras/a.json': '{ "up": [1, 0, 0] }',
      'cameras/b.txt': '70 0 32 0 70 24 0 0 1',
    });
    const [a, b] = await Promise.all((await openDataset(at())).frames.map(readFrame));
    expect([a.camera.fx, a.camera.up, a.depth[0]]).toEqual([50, [1, 0, 0], 3]);
    expect([b.camera.fx, b.camera.up, b.depth[0]]).toEqual([70, undefined, 3]);
  });

  test('may not have two files of one name', async () => {
    const at = await writeFolder({ ...frameFiles('a'), 'color/a.jpg': colorPng() });
    await expect(openDataset(at())).rejects.toThrow(/a.jpg and .*a.png share the name "a"/);
  });

  test('is inspected for all its problems at once', async () => {
    const halves = (x) => (x < 16 ? 1 : x < 48 ? 2 : 0);
    const at = await writeFolder({
      ...frameFiles('good', halves),
      ...frameFiles('bare'),
      ...frameFiles('unknown', () => 9),
      ...frameFiles('small'),
      ...frameFiles('holes', halves),
      'labels/small.png': greyPng(() => 1, { width: 8, height: 6 }),
      'depth/holes.png': greyPng((x) => (x < 48 ? 0 : 2500)),
      'color/flat.png': colorPng(),
      'labels/stray.png': greyPng(),
      'classes.csv': CLASSES,
    });
    const facts = await inspectDataset(at(), { forTraining: true });
    expect(facts.problems).toEqual(
      ['flat.png: there is no such file', 'small.png: is 8x6', 'unknown.png: holds id 9'].map((text) =>
        expect.stringContaining(text),
      ),
    );
    for (const text of ['75% of the depth', 'no labelled pixel: bare.', 'cannot be learned: lamp.', 'stray.png'])
      expect(facts.warnings.join()).toContain(text);
    expect(facts.labelled.map(({ name }) => name)).toEqual(['good', 'holes']);
    expect(facts.classes.map(({ pixels, frames }) => [pixels, frames])).toEqual([
      [1536, 2],
      [3072, 2],
      [0, 0],
    ]);
    expect(facts).toMatchObject({
      frames: 6,
      sizes: { '64x48': 5 },
      depth: { nearest: 1.5, farthest: 2.5, holes: 0.15 },
    });
  });

  test("predictions must be there, of the truth's size, and hold class ids", async () => {
    const at = await writeFolder({ 'labels/a.png': greyPng((x) => x % 4), 'labels/b.png': greyPng((x) => x % 5) });
    const { classes } = await classesOf(CLASSES);
    expect([...(await readPrediction(at(), 'a', SIZE, classes))]).toEqual(grid((x) => x % 4));
    await expect(readPrediction(at(), 'b', SIZE, classes)).rejects.toThrow('holds id 4, which is not a class');
    await expect(readPrediction(at(), 'c', SIZE, classes)).rejects.toThrow('no such file');
    await expect(readPrediction(at(), 'a', { width: 4, height: 3 }, classes)).rejects.toThrow('its truth is 4x3');
  });
});
