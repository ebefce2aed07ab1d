import { describe, expect, it } from 'vitest';
import { choosePictures } from '../src/choose-pictures';
import { ConfusionSums } from '../src/confusion';
import { embedReport, extractReport } from '../src/page';
import { ReportRecorder } from '../src/recorder';

const PAGE = '<p><script id="report-data" type="application/json"></script></p>';
const classes = Array.from({ length: 10 }, (_, index) => ({ id: index + 1, name: `c${index}`, color: '#102030' }));
const layer = { style: 'areas', ids: 'A'.repeat(4000), keys: [] };
const picture = { width: 1, height: 1, truth: layer, prediction: layer, error: layer };

/** A report on made-up frames, whose score rises with their number. */
async function record(frameCount, name = 'run') {
  const job = { kind: 'score', benchmark: 'labels', predictions: { folder: 'out' }, table: { name: 'c.csv', classes } };
  const frames = Array.from({ length: frameCount }, (_, number) => ({ name: `frame-${number}`, number }));
  const recorder = new ReportRecorder(job, frameCount, { name, dataset: 'data', pictures: 20 });
  const resultOf = ({ number }, { pictures }) => {
    const confusion = classes.map(({ id }) => [id, 1 + ((id * number) % 10), 1 + (number % 97)]);
    return { findings: { values: [number / frameCount, NaN], confusion, picture: pictures && picture } };
  };
  for (const frame of frames) recorder.add(frame, resultOf(frame, recorder.job));
  let runAgain = 0;
  const open =
    (job) =>
    async ({ frame }) => (runAgain++, { result: resultOf(frame, job) });
  const scores = { classes: [], meanIoU: 0.5, pixelAccuracy: NaN };
  const report = await recorder.finish({ executor: { capacity: 1, open } }, { scores, failed: [] });
  report.headline = report.headline.slice(0, 2);
  return { report, runAgain, page: embedReport(PAGE, { report }) };
}

describe('a report', () => {
  it('pictures every frame in one pass where there is room for all', async () => {
    const { report, runAgain } = await record(20);
    expect([report.pictures.length, runAgain]).toEqual([20, 0]);
  });

  it('runs only the chosen frames again, and grows by no more than a row of scores a frame', async () => {
    const [some, many] = [await record(1000), await record(5000)];
    expect([many.report.pictures.length, many.runAgain]).toEqual([20, 20]);
    expect(many.report.pictures.map(([row]) => row)).toEqual(expect.arrayContaining([0, 1, 2, 4999]));
    expect((many.page.length - some.page.length) / 4000).toBeLessThan(60);
  });

  it('is read back from its page, whatever its names hold', async () => {
    const name = "</script><!-- $& $' \u2028";
    const { page } = await record(2, name);
    expect(page.match(/</g)).toHaveLength(4);
    expect(extractReport(page, 'a.html')).toMatchObject({ name, headline: [{ value: 0.5 }, { value: null }] });
  });

  it('is refused when it is none, cut off, of another version, or holds a colour that is not one', async () => {
    const { page } = await record(2);
    expect(() => extractReport('<html>', 'a.html')).toThrow('a.html: is not a report');
    for (const bad of [
      page.slice(0, 500),
      page.replace('"version":1', '"version":2'),
      page.replace('#102030', 'url(a)'),
    ])
      expect(() => extractReport(bad, 'a.html')).toThrow('a.html: is a damaged report, or one of another version');
  });
});

it('keeps the leading frames of a cell, and those with a picture', () => {
  const sums = new ConfusionSums();
  for (let row = 0; row < 100; row++) sums.add(row, [[1, 2, row]]);
  for (const row of [5, 99]) sums.markPictured(row, [[1, 2, row]]);
  const [cell] = sums.cells();
  expect(cell).toMatchObject({ trueId: 1, predictedId: 2, amount: 4950, frameCount: 99 });
  expect(cell.frames.map(([row]) => row)).toEqual([99, 98, 97, 96, 95, 94, 93, 92, 5]);
});

it('pictures the worst frame, the largest mistake, the greatest change and the best frame first', () => {
  const table = (scores) => ({ rows: scores.map((score, row) => ({ name: `f${row}`, values: [score] })) });
  const frames = table([NaN, 0.5, 0.1, 0.5, 0.9, 0.5, 0.5, 0.2]);
  const cells = [
    { trueId: 1, predictedId: 1, frames: [[1, 900]] },
    { trueId: 1, predictedId: 2, frames: [[3, 50]] },
  ];
  const baseline = { frames: table([0, 0, 0, 0, 0, 0.5, 0.8]), pictures: [[5], [6]] };
  expect(choosePictures(4, frames, cells, baseline)).toEqual([2, 3, 4, 6]);
  expect(choosePictures(99, frames, cells)).toEqual([1, 2, 3, 4, 5, 6, 7]);
});
