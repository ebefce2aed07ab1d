import { rmSync } from 'node:fs';
import { decodeModel } from '@depthcut/core';
import { encodeIds } from '@depthcut/io';
import { findChromium, requireChromium } from '@depthcut/testing/internal/node';
import { chromium, type Browser } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, it, type TestContext } from 'vitest';
import { SIZE, Workspace } from '../../cli/test/workspace';
import { idsOf, serve, StudioPage } from './studio-page';

const POLL = { timeout: 60_000 };
const at = (x: number, y: number) => y * SIZE.width + x;
const count = (ids: Uint16Array, id: number) => ids.filter((other) => other === id).length;

const space = new Workspace();
let browser: Browser | undefined;

beforeAll(async () => {
  if (findChromium()) await space.addTinyModel();
});
afterAll(() => browser?.close());

/** Starts the command, and opens its page in a new profile. The test fails if the page throws or calls elsewhere. */
async function open(context: TestContext, line: string) {
  const options = requireChromium(context);
  browser ??= await chromium.launch(options);
  const server = await serve(space.folder, `--port 0 --model tiny.model ${line}`.trim());
  const profile = await browser.newContext({ viewport: { width: 1280, height: 720 } });
  const page = await profile.newPage();
  const faults: string[] = [];
  page.setDefaultTimeout(POLL.timeout);
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('request', (request) => request.url().includes(server.url) || faults.push(request.url()));
  context.onTestFinished(async () => {
    await Promise.all([profile.close(), server.stop()]);
    expect(faults).toEqual([]);
  });
  await page.goto(server.url);
  return { page, server, studio: new StudioPage(page) };
}

/** The mean place of a class's pixels, moved to the nearest of them. */
function middleOf(labels: Uint16Array, id: number) {
  const pixels = [...labels.keys()].filter((pixel) => labels[pixel] === id);
  const places = pixels.map((pixel) => [pixel % SIZE.width, Math.floor(pixel / SIZE.width)]);
  const [x, y] = [0, 1].map((axis) => places.reduce((sum, place) => sum + place[axis], 0) / places.length);
  const distances = places.map((place) => Math.hypot(place[0] - x, place[1] - y));
  return pixels[distances.indexOf(Math.min(...distances))];
}

describe('the studio in Chromium', () => {
  it("opens on the labelled room, and gives the command's labels for a dropped frame", async (context) => {
    const { page, studio } = await open(context, '');
    await studio.settle('room-01');
    expect(await page.getByLabel('Legend').textContent()).toContain('wall');

    const [color, depth] = ['rooms/color/r4.png', 'rooms/depth/r4.png'];
    space.write('drop/a-depth.png', space.read(depth));
    await studio.drop(space.path('drop/a-depth.png'), space.path(color), space.path('rooms/camera.json'));
    await studio.settle('r4');
    await studio.point(at(80, 90));
    const millimetres = (await idsOf(space.read(depth)))[at(80, 90)];
    await page.getByText(`x 80, y 90 ${(millimetres / 1000).toFixed(3)} m`).waitFor();

    await page.locator('[data-slot=superpixels] summary').click();
    await studio.fill('superpixels.count', '-1');
    expect(await page.getByRole('alert').textContent()).toContain('superpixels.count');
    await studio.fill('superpixels.count', '180');
    await page.locator('[data-slot=superpixels] summary .changed').waitFor();
    await studio.settle();
    const ran = await page.locator('.slot:has(.ran)').evaluateAll((slots) => slots.map((slot) => slot.dataset.slot));
    expect(ran).toEqual(expect.arrayContaining(['superpixels', 'resolver']));
    expect(ran).not.toContain('scene');
    space.write('exported.yaml', await studio.download('Config'));
    expect(space.read('exported.yaml').toString()).toContain('count: 180');

    await studio.button('Label').click();
    await studio.button('Accept').click();
    await page.getByText('100% labelled').waitFor();
    const files = await studio.dataset();
    await space.succeed(`segment ${color} ${depth} --model tiny.model --config exported.yaml --out same`);
    const namesIn = async (labels: Uint8Array, classes: Uint8Array) => {
      const names = Object.fromEntries(
        Buffer.from(classes)
          .toString()
          .split('\n')
          .map((line) => line.split(',')),
      );
      return Array.from(await idsOf(labels), (id) => names[id]);
    };
    const expected = await namesIn(space.read('same/labels/r4.png'), space.read('same/classes.csv'));
    expect(new Set(expected).size).toBeGreaterThan(3);
    expect(await namesIn(files['labels/r4.png'], files['classes.csv'])).toEqual(expected);
  });

  it('goes from clicks to a model and a dataset that the command uses', async (context) => {
    await space.addRooms('loop', [1, 2, 3]);
    for (const part of ['labels', 'instances', 'classes.csv']) rmSync(space.path(`loop/${part}`), { recursive: true });
    const { page, studio } = await open(context, 'loop --model nyu40');
    await studio.settle('r1');
    await studio.press('l');

    const truth = await idsOf(space.read('rooms/labels/r1.png'));
    const classes = Object.entries({ wall: 1, ground: 2, sleeper: 4 });
    for (const [name, trueId] of classes) {
      await studio.fill('New class', name);
      await studio.click(middleOf(truth, trueId));
    }
    const onDisk = async (path: string) => {
      await studio.saved();
      return idsOf(space.read(path));
    };
    const clicked = await onDisk('loop/labels/r1.png');
    expect(classes.map(([, trueId]) => clicked[middleOf(truth, trueId)])).toEqual([1, 2, 3]);
    expect(new Set(await onDisk('loop/instances/r1.png'))).toEqual(new Set([0, 1, 2, 3]));

    await page.mouse.wheel(0, 100);
    await expect.poll(async () => count(await onDisk('loop/labels/r1.png'), 3), POLL).toBeLessThan(count(clicked, 3));
    await page.mouse.wheel(0, -100);
    await expect.poll(() => onDisk('loop/labels/r1.png'), POLL).toEqual(clicked);
    await studio.press('Control+z');
    expect(count(await onDisk('loop/labels/r1.png'), 3)).toBe(0);
    await studio.press('Control+Shift+z');
    expect(await onDisk('loop/labels/r1.png')).toEqual(clicked);

    await studio.button('Train on 1 frame').click();
    await studio.button('Retrain on 1 frame').click();
    await page.getByText('Updated on 1 frame').waitFor();
    await expect.poll(() => page.locator('.doubt').count(), POLL).toBe(3);
    const doubts = (await page.locator('.doubt').allTextContents()).map(parseFloat);
    await studio.button('Least certain frame').click();
    await page.locator('.pane:not([data-frame=r1])').waitFor();
    const next = await page.locator('.pane').getAttribute('data-frame');
    expect(doubts[next === 'r2' ? 1 : 2]).toBe(Math.max(...doubts.slice(1)));
    await studio.button('Accept').click();
    await page.getByText('100% labelled').waitFor();

    await page.reload();
    await studio.settle(next);
    await page.getByText('100% labelled').waitFor();
    space.write('own.model', await studio.download('Model'));
    for (const [path, bytes] of Object.entries(await studio.dataset())) space.write(`unzipped/${path}`, bytes);
    await space.succeed('segment unzipped --model own.model --out own --workers 1');
    expect(await idsOf(space.read(`own/labels/${next}.png`))).toEqual(await onDisk(`loop/labels/${next}.png`));
    expect(await idsOf(space.read('unzipped/labels/r1.png'))).toEqual(clicked);
    const learned = await idsOf(space.read('own/labels/r1.png'));
    const agreeing = clicked.filter((id, pixel) => id === learned[pixel]).length;
    expect(agreeing / (clicked.length - count(clicked, 0))).toBeGreaterThan(0.8);
  });

  it('trains the model that the command trains', async (context) => {
    await space.addRooms('same', [1, 2]);
    const settings = '--set scene.focalLength=130 --set regressor.epochs=4';
    const { studio } = await open(context, `same --model nyu40 ${settings}`);
    await studio.settle('r1');
    await studio.press('l');
    await studio.button('Train on 2 frames').click();
    await studio.button('Retrain on 2 frames').waitFor();
    await space.succeed(`train same --from nyu40 ${settings} --out same.model --workers 1`);
    const [inPage, byCommand] = await Promise.all(
      [await studio.download('Model'), space.read('same.model')].map((bytes) => decodeModel(bytes, 'model')),
    );
    expect(inPage.config).toEqual(byCommand.config);
    const digests = ({ fitted }) => Object.values(fitted).map(({ digest }) => digest);
    expect(digests(inPage)).toEqual(digests(byCommand));
  });

  it("gives the command's message for a bad file, and keeps markup in a class name as text", async (context) => {
    const name = '<img src=x onerror=document.title=1>';
    await space.addRooms('marked', [1]);
    space.write('marked/classes.csv', space.read('marked/classes.csv').toString().replace('wall', name));
    space.write('color.png', space.read('rooms/color/r2.png'));
    space.write('depth.png', space.read('rooms/depth/r2.png').subarray(0, 500));
    const { page, studio } = await open(context, 'marked');
    await studio.settle('r1');

    await studio.drop(space.path('color.png'), space.path('depth.png'));
    const { stderr } = await space.run('segment color.png depth.png --model tiny.model --out never');
    expect(stderr).toContain('depth.png: is cut off');
    expect(stderr.split('\n')).toContain(`error: ${await page.getByRole('alert').textContent()}`);
    expect(space.list('marked/color')).toEqual(['r1.png']);
    await studio.button('Close').click();

    const tenths = (await idsOf(space.read('rooms/depth/r2.png'))).map((millimetres) => 10 * millimetres);
    space.write('tenths-depth.png', await encodeIds(tenths, SIZE));
    space.write(
      'marked/camera.json',
      JSON.stringify({ ...space.readJson('marked/camera.json'), depthUnit: undefined }),
    );
    await studio.drop(space.path('color.png'), space.path('tenths-depth.png'));
    await page.getByText('a depth unit of 0.0001').waitFor();
    await page.getByLabel('Depth unit').fill('0.0001');
    await studio.button('Try again').click();
    await studio.settle('color');
    expect(space.readJson('marked/cameras/color.json')).toEqual({ depthUnit: 0.0001, standalone: true });

    await studio.showFrame('r1');
    await studio.press('l');
    await studio.point(middleOf(await idsOf(space.read('marked/labels/r1.png')), 1));
    await studio.button(name).waitFor();
    await page.locator('.readout', { hasText: name }).waitFor();
    expect(await page.locator('img[onerror]').count()).toBe(0);
    expect(await page.title()).toBe('depthcut studio');
  });

  it('shows each frame its own depth when it reads ahead, and tells of a bad one only when it is reached', async (context) => {
    await space.addRooms('steps', [1, 2, 3, 4]);
    space.write('steps/depth/r2.png', space.read('steps/depth/r2.png').subarray(0, 500));
    const { page, studio } = await open(context, 'steps');
    const expectFrame = async (name: string) => {
      await studio.settle(name);
      await studio.point(at(81, 90));
      await studio.point(at(80, 90));
      const millimetres = (await idsOf(space.read(`steps/depth/${name}.png`)))[at(80, 90)];
      await page.getByText(`x 80, y 90 ${(millimetres / 1000).toFixed(3)} m`).waitFor();
      expect(await page.getByRole('alert').count()).toBe(0);
    };
    await expectFrame('r1');
    await page.keyboard.press('ArrowRight');
    expect(await page.getByRole('alert').textContent()).toContain('depth/r2.png: is cut off');
    for (const key of ['Right', 'Right', 'Left', 'Left', 'Right', 'Right']) await page.keyboard.press(`Arrow${key}`);
    await expectFrame('r4');
    await page.keyboard.press('ArrowLeft');
    await expectFrame('r3');
  });

  it('loses no stroke when the server is killed, and keeps the stored ids that it did not touch', async (context) => {
    await space.addRooms('merged', [1]);
    rmSync(space.path('merged/instances'), { recursive: true });
    const classes = 'id,name,from\n0,unlabelled,0 22\n1,room,1 2\n2,things,3 4 5 7 11 18 32 35\n';
    space.write('merged/classes.csv', classes);
    const before = await idsOf(space.read('merged/labels/r1.png'));
    const { page, server, studio } = await open(context, 'merged');
    await studio.settle('r1');
    await studio.press('l');
    await studio.press('b');

    await server.stop();
    await studio.fill('New class', 'cable');
    await studio.drag(at(20, 60), at(140, 60));
    await page.getByText('Your changes are kept in this browser').waitFor();
    await page.goto('about:blank');
    // Meanwhile, another program changes one pixel.
    before[0] = 35;
    space.write('merged/labels/r1.png', await encodeIds(before, SIZE));
    const again = await serve(space.folder, `merged --model tiny.model --port ${new URL(server.url).port}`);
    context.onTestFinished(again.stop);
    await page.goto(again.url);
    await studio.settle('r1');
    await studio.saved();

    const [after, instances] = await Promise.all(
      ['labels', 'instances'].map((part) => idsOf(space.read(`merged/${part}/r1.png`))),
    );
    const cable = after[at(80, 60)];
    expect(space.read('merged/classes.csv').toString()).toMatch(new RegExp(`^3,cable,#\\w+,yes,${cable}$`, 'm'));
    expect(after.subarray(0, at(0, 53))).toEqual(before.subarray(0, at(0, 53)));
    expect(after.every((id, pixel) => id === before[pixel] || id === cable)).toBe(true);
    expect(count(instances, instances[at(80, 60)])).toBe(count(after, cable));
    expect(new Set(instances).size).toBeGreaterThan(5);
  });

  it('pairs a dropped capture, and keeps it apart from frames of colour alone', async (context) => {
    space.write('photos/color/r1.png', space.read('rooms/color/r2.png'));
    space.write('bag/color/7.png', space.read('rooms/color/r2.png'));
    space.write('bag/aligned_depth_to_color/7.png', space.read('rooms/depth/r2.png'));
    space.write('bag/aligned_depth_to_color/8.png', space.read('rooms/depth/r1.png'));
    const { page, studio } = await open(context, 'photos');
    await studio.button('r1').waitFor();
    await studio.drop(space.path('bag'));
    await page.getByText('8.png: no partner').waitFor();
    await studio.button('Close').click();
    await studio.settle('7');
    const files = await studio.dataset();
    expect(Buffer.from(files['depth/7.png']).equals(space.read('rooms/depth/r2.png'))).toBe(true);
    expect(space.list('photos')).toEqual(['color/r1.png']);
  });

  it('keeps a dropped dataset and its labels in the browser', async (context) => {
    space.write('empty/notes.txt', '');
    const { page, studio } = await open(context, 'empty');
    await page.getByText('No frames yet').waitFor();
    await studio.drop(space.path('rooms'));
    await studio.settle('r1');
    await studio.press('l');
    await studio.press('e');
    await studio.click(at(80, 90));
    await page.reload();

    await page.getByText('No frames yet').waitFor();
    await page.getByLabel('Dataset', { exact: true }).selectOption('rooms');
    await studio.settle('r1');
    const files = await studio.dataset();
    expect((await idsOf(files['labels/r1.png']))[at(80, 90)]).toBe(0);
    expect(Object.keys(files).sort()).toEqual(space.list('rooms'));
  });

  it("shows every stage, compares two configs with scores, and offers a plugin's stage", async (context) => {
    space.write('bands.mjs', 'export const bandOf = (pixel, pixels, bands) => Math.floor((pixel * bands) / pixels);');
    space.write(
      'plugin.mjs',
      `import { bandOf } from './bands.mjs';
      export default ({ z, defineStage }) => ({ name: 'bands', apiVersion: 1, stages: [defineStage({
        kind: 'superpixelizer', id: 'bands', version: 1, description: 'Level bands.', needs: ['view'],
        options: z.strictObject({ bands: z.int().min(1).default(4).describe('How many.') }),
        create: ({ bands }) => ({ view: { width, height } }) => ({ width, height, count: bands,
          labels: new Int32Array(width * height).map((_, pixel) => bandOf(pixel, width * height, bands)) }),
      })] });`,
    );
    space.write('plugin.yaml', 'plugins: [./plugin.mjs]');
    const { page, studio } = await open(context, 'rooms --config plugin.yaml');
    await studio.settle('r1');
    const pictures = new Set();
    for (const name of ['Depth', 'Normals', 'Height', 'Superpixels', 'Boundaries', 'Labels', 'Confidence']) {
      await page.getByRole('tab', { name }).click();
      await studio.settle();
      pictures.add(await page.locator('.overlay').evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL()));
    }
    expect(pictures.size).toBe(7);
    await page.getByRole('tab', { name: 'Proposals' }).click();
    await studio.point(at(80, 90));
    await page.getByText(/Proposal \d+, score/).waitFor();
    await page.getByRole('tab', { name: '3D' }).click();
    await page.locator('.cloud canvas').waitFor();

    await studio.button('Compare').click();
    await page.getByText('Reverse Gaussian beside Euclidean').click();
    for (const [side, weight] of [
      ['A', 'reverse-gaussian'],
      ['B', 'euclidean'],
    ]) {
      const pane = page.getByLabel(`Config ${side}`);
      await pane.getByText('Boundary recall').waitFor();
      expect(await pane.textContent()).toMatch(
        new RegExp(`superpixels.weight: ${weight}.*superpixels.*%Time[\\d.]+ m?s`),
      );
    }

    await page.locator('[data-slot=superpixels] summary').click();
    await page.getByLabel('superpixels', { exact: true }).selectOption('bands');
    await studio.fill('superpixels.bands', '6');
    await page.getByLabel('Config B').getByText('6 superpixels', { exact: true }).waitFor();
    expect((await studio.download('Config')).toString()).toMatch(/plugin\.mjs[^]*use: bands\s+bands: 6/);
  });
});
