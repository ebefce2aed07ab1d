import { existsSync, readFileSync } from 'node:fs';
import { encodeClasses, encodeIds } from '@depthcut/io';
import { openDataset, readIds } from '@depthcut/io/node';
import { loadModel } from '@depthcut/presets';
import { evaluateDataset, exportFrames } from '@depthcut/runner';
import { embedReport, extractReport } from '@depthcut/report/internal';
import { beforeAll, describe, expect, it } from 'vitest';
import { SIZE, Workspace } from '../../cli/test/workspace';
import { dropFile, openPage, paintedPixels } from './browser';

const space = new Workspace();
const VAL = 'rooms --split val --workers 1';
const EMPTY_PAGE = readFileSync(new URL('../dist/index.html', import.meta.url), 'utf8');
const [WALL, FLOOR] = [1, 2];
const [WALL_NAME, FLOOR_NAME] = ['<img src=x onerror=document.title=1>', '</script><!--$&'];
const POLL = { timeout: 30_000 };

const pageOf = (name) => space.path(`${name}/index.html`);
const textOf = (name) => space.read(`${name}/index.html`).toString();
const reportOf = (name) => extractReport(textOf(name), name);
const percent = (fraction) => `${(100 * fraction).toFixed(1)}%`;

let floorPixels;
let flawed;

// `perfect` scores the truth itself. `flawed` takes the floor of r2 for wall, and is right everywhere else.
beforeAll(async () => {
  await space.addRooms('rooms', [1, 2, 3, 4, 5]);
  space.write('rooms/splits/val.txt', 'r4\nr5\n');
  space.write('rooms/splits/one.txt', 'r1\n');
  space.write('nyu40.csv', encodeClasses((await loadModel('nyu40')).classes));
  const classes = space.read('rooms/classes.csv').toString();
  space.write(
    'odd.csv',
    classes.replace('wall', WALL_NAME).replace('floor', () => FLOOR_NAME),
  );
  for (const file of space.list('rooms/labels'))
    for (const folder of ['saved', 'exact'])
      space.write(`${folder}/labels/${file}`, space.read(`rooms/labels/${file}`));
  const { ids } = await readIds(space.path('rooms/labels/r2.png'));
  floorPixels = ids.filter((id) => id === FLOOR).length;
  const mistaken = ids.map((id) => (id === FLOOR ? WALL : id));
  space.write('saved/labels/r2.png', await encodeIds(mistaken, SIZE));
  [flawed] = await Promise.all([
    space.json('evaluate rooms --classes odd.csv --predictions saved --report flawed --pictures 2 --workers 1'),
    space.json('evaluate rooms --classes odd.csv --predictions exact --report perfect --workers 1'),
  ]);
});

describe('a report on', () => {
  it.for([
    ['labels', 'segment', ['Overlap against k']],
    ['objects', 'segment', ['Overlap against k']],
    ['proposals', 'propose', ['Overlap against k']],
    ['superpixels', 'superpixels', []],
    ['boundaries', 'boundaries', ['Precision against recall']],
  ] as const)(
    '%s shows the same from a model as from the files of %s',
    async ([benchmark, operation, charts], test) => {
      const dataset = await openDataset(space.path('rooms'), { split: 'one', classes: space.path('nyu40.csv') });
      const [pipeline, folder] = [{ model: 'nyu40' }, space.path(operation)];
      await exportFrames({ operation, pipeline, frames: dataset.frames, output: { folder }, minScore: 0 });
      const options = { name: benchmark, dataset: 'rooms', pictures: 1 };
      const evaluate = (source) => evaluateDataset({ benchmark, dataset, source, top: 30, report: options });
      const { scores, report } = await evaluate({ pipeline });
      const { report: saved } = await evaluate({ predictions: folder });

      expect(report.headline.map(({ value }) => typeof value)).not.toContain('undefined');
      for (const part of ['headline', 'classTable', 'confusion', 'frames']) expect(saved[part]).toEqual(report[part]);
      // A saved boundary map is rounded to 8 bits, which can move a pixel across the threshold.
      if (benchmark !== 'boundaries') expect(saved.pictures).toEqual(report.pictures);
      if (benchmark === 'proposals') {
        const curve = scores.curve.map(({ top, bestOverlap }) => [top, expect.closeTo(bestOverlap, 9)]);
        expect(report.charts[0].series[0].points).toEqual(curve);
      }

      space.write(`${benchmark}/index.html`, embedReport(EMPTY_PAGE, { report }));
      const page = await openPage(test, pageOf(benchmark));
      const titles = ['Frames by score', ...charts, 'Time per stage', 'Worst frames'];
      expect(await page.locator('h2').allTextContents()).toEqual(titles);
      for (const name of ['Truth', 'Prediction', 'Error']) {
        await expect.poll(() => paintedPixels(page.getByRole('img', { name })), POLL).toBeGreaterThan(0);
      }
    },
  );
});

describe.concurrent('evaluate --report', () => {
  it('runs the default model on workers, and runs the chosen frames again for their pictures', async () => {
    const printed = await space.json('evaluate rooms --split val --workers 2 --report default --pictures 1');
    const { headline, frames, pictures, stages } = reportOf('default');
    for (const { key, value } of headline) expect(value).toBe(printed[key]);
    const lowest = Math.min(...frames.rows.map(({ values }) => values[0]));
    expect(pictures.map(([row]) => frames.rows[row].values[0])).toEqual([lowest]);
    expect(stages.map(({ name }) => name)).toEqual(expect.arrayContaining(['total', 'superpixels', 'regressor']));
  });

  it('replaces its own page, and no other without --overwrite', async () => {
    const line = `evaluate ${VAL} --predictions rooms --pictures 0 --report site`;
    space.write('site/index.html', 'mine');
    await space.refuse(line, 1, 'site/index.html', 'another --report', '--overwrite');
    expect(textOf('site')).toBe('mine');
    await space.succeed(`${line} --overwrite`);
    await space.succeed(`${line} --compare site`);
    expect([space.list('site'), reportOf('site').pictures]).toEqual([['index.html'], []]);
  });

  it('refuses what it cannot compare with, before it writes anything', async () => {
    await space.refuse(`evaluate ${VAL} --report none --compare odd.csv`, 1, 'odd.csv: is not a report');
    await space.refuse(`evaluate ${VAL} --report none --compare flawed --task objects`, 1, 'scores labels');
    await space.refuse(`evaluate ${VAL} --compare flawed`, 2, '--compare needs --report');
    expect(existsSync(space.path('none'))).toBe(false);
  });
});

describe('the page', () => {
  it('leads from a cell of the confusion matrix to its very pixels, and keeps names as text', async (test) => {
    const page = await openPage(test, pageOf('flawed'));
    expect(await page.locator('.headline b').first().textContent()).toBe(percent(flawed.meanIoU));
    expect(await page.locator('.frames h3').first().textContent()).toBe('r2');

    await page.getByRole('link', { name: 'Confusion' }).click();
    await page.getByRole('button', { name: `${WALL_NAME} labelled right` }).click();
    expect(await page.locator('.frames h3').count()).toBe(5);
    await page.getByRole('button', { name: `${FLOOR_NAME} taken for ${WALL_NAME}` }).click();
    expect(await page.locator('.frames h3').allTextContents()).toEqual(['r2']);
    await expect.poll(() => paintedPixels(page.getByRole('img', { name: 'Selected' })), POLL).toBe(floorPixels);

    await page.getByRole('button', { name: 'r2' }).click();
    expect(await page.locator('dialog li').allTextContents()).toEqual(expect.arrayContaining([WALL_NAME, FLOOR_NAME]));
    expect([await page.locator('img:not([src^="data:"])').count(), await page.title()]).toEqual([
      0,
      'flawed · depthcut report',
    ]);
    await page.keyboard.press('Escape');
    await page.locator('dialog').waitFor({ state: 'detached' });
  });

  it('sorts the classes by any column', async (test) => {
    const page = await openPage(test, pageOf('flawed'), '#classes');
    const names = () => page.locator('.classes tbody th').allTextContents();
    await page.getByRole('button', { name: 'Recall' }).click();
    expect((await names()).at(-1)).toBe(FLOOR_NAME);
    await page.getByRole('button', { name: 'Precision' }).dblclick();
    expect((await names())[0]).toBe(WALL_NAME);
    await page.getByRole('button', { name: 'Class', exact: true }).click();
    expect((await names()).slice(2)).toEqual(
      flawed.classes
        .map(({ name }) => name)
        .slice(2)
        .sort(),
    );
  });

  it('compares with a report that is dropped or picked, and says why not with another file', async (test) => {
    const page = await openPage(test, pageOf('flawed'));
    const change = page.locator('.headline .delta').first();
    await dropFile(page, 'notes.txt', 'hello');
    expect(await page.getByRole('alert').textContent()).toContain('notes.txt: is not a report');
    await dropFile(page, 'index.html', textOf('perfect'));
    expect(await change.textContent()).toBe(`−${(100 * (1 - flawed.meanIoU)).toFixed(1)}`);
    expect(await page.getByRole('img', { name: 'Baseline prediction' }).count()).toBeGreaterThan(0);

    await page.getByRole('button', { name: 'Stop comparing' }).click();
    expect(await change.count()).toBe(0);
    await page.locator('input[type=file]').setInputFiles(pageOf('flawed'));
    expect(await change.textContent()).toBe('±0');
  });

  it('opens on the comparison that --compare asked for, and warns that the frames differ', async (test) => {
    await space.succeed(`evaluate ${VAL} --classes odd.csv --predictions exact --report both --compare flawed`);
    const page = await openPage(test, pageOf('both'), '#settings');
    expect(await page.locator('.notice').textContent()).toContain('different frames: 2 and 5, with 2 in common');
    expect(await page.locator('.settings').first().locator('td').allTextContents()).toEqual([
      'predictions',
      'exact',
      'saved',
    ]);
  });
});
