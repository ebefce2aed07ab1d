// Each feature through each interface, on the same frames at a small, the usual and a large size.
import { join } from 'node:path';
import type { Frame, Size } from '@depthcut/core/internal';
import { openDataset, readFrame } from '@depthcut/io/node';
import { loadPipeline } from '@depthcut/presets';
import type { Browser } from 'playwright-core';
import { MACHINE, median, medianMilliseconds, runDepthcut } from '../measure';
import { scratchFolder } from '../places';
import { repeatedDataset, scaledFrames, type FrameFiles } from '../scaled-frames';
import { encodeForm, segment, startService } from '../service/client';
import { steadyRate } from '../steady-rate';
import { inStudio, launchChromium, stepThrough } from '../studio/page';
import { writeTable } from '../table';

const SIZES = [
  { width: 160, height: 120 },
  { width: 640, height: 480 },
  { width: 1920, height: 1080 },
];
const FOLDER_FRAMES = 40;

/** Milliseconds, by the name of the row. */
type Times = Record<string, number>;

async function timeLibrary(frames: readonly Frame[]): Promise<Times> {
  const [usual, realtime] = await Promise.all([loadPipeline(), loadPipeline({ model: 'nyu40-realtime' })]);
  const time = (work: (frame: Frame) => unknown): Promise<number> => medianMilliseconds(frames, work);
  return {
    'Library: `segment`': await time((frame) => usual.segment(frame)),
    'Library: `segment` with `nyu40-realtime`': await time((frame) => realtime.segment(frame)),
    'Library: `propose`': await time((frame) => usual.propose(frame)),
    'Library: `boundaries`': await time((frame) => usual.boundaries(frame)),
    'Library: `superpixels`': await time((frame) => usual.superpixels(frame)),
  };
}

function timeCommand(files: readonly FrameFiles[]): Times {
  const run = (count: number, out: string): number =>
    runDepthcut(['segment', repeatedDataset(files, count), '--workers', '1', '--out', out]).seconds;
  const out = join(scratchFolder(), 'out');
  run(FOLDER_FRAMES, out);
  return {
    'Command: `segment` on a folder, with files': 1000 / steadyRate(out),
    'Command: `segment` on one frame, with start-up': 1000 * run(1, scratchFolder()),
  };
}

async function timeService(files: readonly FrameFiles[]): Promise<Times> {
  const forms = await Promise.all(files.map(({ color, depth, camera }) => encodeForm({ color, depth, camera })));
  const service = await startService([], 1);
  const milliseconds = await medianMilliseconds(forms, async (form) => {
    const status = await segment(service.greeting, form);
    if (status !== 200) throw new Error(`The service answered ${status}.`);
  });
  await service.stop();
  return { 'Service: from the request to the whole answer': milliseconds };
}

async function timeAtSize(size: Size, browser: Browser): Promise<Times> {
  const files = await scaledFrames(size);
  const unlabelled = repeatedDataset(files, files.length, ['color', 'depth']);
  const { frames } = await openDataset(unlabelled);
  return {
    ...(await timeLibrary(await Promise.all(frames.map((reference) => readFrame(reference))))),
    ...timeCommand(files),
    ...(await timeService(files)),
    'Studio: from the key until labels are drawn': median(
      await inStudio(browser, unlabelled, (page) => stepThrough(page, frames)),
    ),
  };
}

export async function timeInterfaces(): Promise<void> {
  const browser = await launchChromium();
  const columns: Times[] = [];
  try {
    for (const size of SIZES) columns.push(await timeAtSize(size, browser));
  } finally {
    await browser.close();
  }
  writeTable('results.md', 'interfaces', [
    [`ms a frame (${MACHINE})`, ...SIZES.map(({ width, height }) => `${width}×${height}`)],
    ...Object.keys(columns[0]).map((name) => [name, ...columns.map((times) => times[name].toFixed(0))]),
  ]);
}
