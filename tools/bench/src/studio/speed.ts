// The studio beside the command.
import { cpSync } from 'node:fs';
import { join, relative } from 'node:path';
import { openDataset, type FrameReference } from '@depthcut/io/internal/node';
import type { Page } from 'playwright-core';
import { timeDepthcut } from '../background';
import { MACHINE } from '../measure';
import { spread } from '../nyu';
import { NYU, scratchFolder } from '../places';
import { steadyRate, WARM_UP_SHARE } from '../steady-rate';
import { ratio, writeTable } from '../table';
import { race, type Side } from '../turns';
import { inStudio, launchChromium, stepThrough, timeKey } from './page';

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

async function timeCommand(side: Side, folder: string): Promise<number> {
  const out = scratchFolder();
  await timeDepthcut(side, ['segment', folder, '--workers', '1', '--out', out]);
  return 1000 / steadyRate(out, side);
}

async function timeFrames(side: Side, page: Page, frames: readonly FrameReference[]): Promise<number> {
  const times = await stepThrough(page, frames, side);
  const steady = times.slice(WARM_UP_SHARE * frames.length - 1);
  return steady.reduce((sum, time) => sum + time) / steady.length;
}

export async function timeStudio(count = '80'): Promise<void> {
  const { frames: all } = await openDataset(NYU, { split: 'fit' });
  const frames = spread(all, Number(count));
  const folder = copyOf(frames, false);
  const browser = await launchChromium();
  try {
    const [command, frame] = await race([
      (side) => timeCommand(side, folder),
      (side) => inStudio(browser, folder, (page) => timeFrames(side, page, frames)),
    ]);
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
