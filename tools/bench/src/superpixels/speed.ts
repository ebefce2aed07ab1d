import type { Frame } from '@depthcut/core';
import { readFrame, type FrameReference } from '@depthcut/io/node';
import { findSuperpixels, segmentGraph } from '@depthcut/superpixels';
import { MACHINE, medianMilliseconds, runDepthcut, runPeer } from '../measure';
import { partOfSplit, spread } from '../nyu';
import { scratchFolder } from '../places';
import { ratio, writeTable } from '../table';
import { openNyu } from './data';
import { DEFAULT_WEIGHTS } from './weights';

const LIBRARY_FRAMES = 15;
const FOLDER_FRAMES = 120;

/** OpenCV's median call, and its whole process per frame. */
function timePeer(
  method: string,
  references: readonly FrameReference[],
): { call: number; process: number; version: string } {
  const start = performance.now();
  const files = references.map(({ color }) => color);
  const { milliseconds, version } = runPeer<{ milliseconds: number; version: string }>('superpixels.py', [
    method,
    scratchFolder(),
    ...files,
  ]);
  return { call: milliseconds, process: (performance.now() - start) / files.length, version };
}

export async function timeSuperpixels(): Promise<void> {
  const many = await openNyu(FOLDER_FRAMES);
  const few = spread(many, LIBRARY_FRAMES);
  const frames = await Promise.all(few.map((reference) => readFrame(reference)));
  const rows: string[][] = [];
  const addRow = (name: string, ours: number, theirs: number): void =>
    void rows.push([name, `${ours.toFixed(1)} ms`, `${theirs.toFixed(0)} ms`, ratio(theirs, ours)]);
  const time = (work: (frame: Frame) => unknown): Promise<number> => medianMilliseconds(frames, work);

  const slic = timePeer('slic', few);
  addRow('`slic`, library', await time((frame) => findSuperpixels(frame)), slic.call);
  addRow(
    '`slic`, library, colour alone',
    await time((frame) => findSuperpixels({ ...frame, depth: undefined })),
    slic.call,
  );

  const graph = timePeer('graph', few);
  for (const [name, weigh] of Object.entries(DEFAULT_WEIGHTS)) {
    addRow(`\`graph\`, library, ${name}`, await time((frame) => segmentGraph(frame, weigh(frame))), graph.call);
  }

  const flags = '--config rgbd-graph --export superpixels --workers 1 --no-cache'.split(' ');
  const { seconds } = runDepthcut([
    'superpixels',
    ...partOfSplit('val', FOLDER_FRAMES),
    ...flags,
    '--out',
    scratchFolder(),
  ]);
  addRow('`graph`, command, `reverse-gaussian`', (1000 * seconds) / many.length, timePeer('graph', many).process);

  writeTable('superpixels.md', 'speed', [
    ['Per frame', 'depthcut', `OpenCV ${graph.version}`, `Ratio (${MACHINE})`],
    ...rows,
  ]);
}
