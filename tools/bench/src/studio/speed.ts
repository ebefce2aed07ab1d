// The studio beside the command.
import { cpSync } from 'node:fs';
import { join, relative } from 'node:path';
import { openDataset, type FrameReference } from '@depthcut/io/node';
import type { Page } from 'playwright-core';
import { MACHINE, runDepthcut } from '../measure';
import { spread } from '../nyu';
import { NYU, scratchFolder } from '../places';
import { ratio, writeTable } from '../table';
import { inStudio, launchChromium, stepThrough, timeKey } from './page';

/** Both sides leave these out, with their start-up. */
const WARM_UP_FRAMES = 10;
const TRAINING_FRAMES = 10;

/** The server follows no links out of a dataset, so the files are copied. */
function copyOf(frames: readonly FrameReference[], withLabels: boolean): string {
  const folder = scratchFolder();
  const own = frames.flatMap(({ color, depth, labels }) => [color, depth, withLabels ? labels : undefined]);
  for (const file of [join(NYU, 'camera.json'), join(NYU, 'classes.csv'), ...own])
    if (file) cpSync(file, join(folder, relative(NYU, file)));
  return folder;
}

/** Trains, corrects one frame, and trains again. */
async function trainTwice(page: Page): Promise<number[]> {
  await page.keyboard.press('l');
  const times: number[] = [];
  for (const round of [1, 2]) {
    await page.locator('.pane[aria-busy=false]').waitFor();
    await page.locator('.canvas').click({ button: round === 1 ? 'left' : 'right', delay: 100 });
    times.push(await timeKey(page, 't', '.train [data-step=predicting]'));
    await page.locator('.train [data-step=idle]').waitFor();
  }
  return times;
}

export async function timeStudio(count = '40'): Promise<void> {
  const { frames: all } = await openDataset(NYU, { split: 'fit' });
  const frames = spread(all, WARM_UP_FRAMES + Number(count));
  const [few, many] = [copyOf(frames.slice(0, WARM_UP_FRAMES), false), copyOf(frames, false)];
  const segment = (folder: string): number =>
    runDepthcut(['segment', folder, '--workers', '1', '--out', scratchFolder()]).seconds;
  const command = (1000 * (segment(many) - segment(few))) / Number(count);

  const browser = await launchChromium();
  try {
    const times = (await inStudio(browser, many, (page) => stepThrough(page, frames))).slice(-Number(count));
    const frame = times.reduce((sum, time) => sum + time) / times.length;
    const [first, again] = await inStudio(browser, copyOf(spread(all, TRAINING_FRAMES), true), trainTwice);
    const labelling = TRAINING_FRAMES * frame;
    writeTable('studio.md', 'speed', [
      [`${MACHINE}, Chromium ${browser.version()}`, 'ms', 'Ratio'],
      ['`segment` on one core, a frame with its files', command.toFixed(0), ''],
      [
        'The studio, from the arrow key until the labels are drawn',
        frame.toFixed(0),
        `${(frame / command).toFixed(2)}× the command`,
      ],
      [
        `First training on ${TRAINING_FRAMES} frames, 40 classes`,
        first.toFixed(0),
        `${ratio(first, labelling)} predicting them`,
      ],
      ['Training again after a correction', again.toFixed(0), `${ratio(again, labelling)} predicting them`],
    ]);
  } finally {
    await browser.close();
  }
}
