import type { Frame } from '@depthcut/core';
import { readFrame, type FrameReference } from '@depthcut/io/internal/node';
import { findSuperpixels, segmentGraph } from '@depthcut/superpixels';
import { timeDepthcut, timePeer, type PeerTimes } from '../background';
import { holdToCores, MACHINE } from '../measure';
import { partOfSplit, spread } from '../nyu';
import { scratchFolder } from '../places';
import { ratio, writeTable } from '../table';
import { race, type Side } from '../turns';
import { openNyu } from './data';
import { DEFAULT_WEIGHTS } from './weights';

const LIBRARY_FRAMES = 30;
const FOLDER_FRAMES = 120;

type Call = (frame: Frame) => unknown;

/** The mean milliseconds of a call. */
async function timeCalls(side: Side, frames: readonly Frame[], call: Call): Promise<number> {
  let total = 0;
  for (const frame of frames) {
    await side.hold(() => {
      const start = performance.now();
      call(frame);
      total += performance.now() - start;
    });
  }
  return total / frames.length;
}

export async function timeSuperpixels(): Promise<void> {
  holdToCores(process.pid, 1);
  const many = await openNyu(FOLDER_FRAMES);
  const few = spread(many, LIBRARY_FRAMES);
  const frames = await Promise.all(few.map((reference) => readFrame(reference)));
  const rows: string[][] = [];
  const addRow = (name: string, ours: number, theirs: number): void =>
    void rows.push([name, `${ours.toFixed(1)} ms`, `${theirs.toFixed(0)} ms`, ratio(theirs, ours)]);

  let version = '';
  const timeOpenCv = async (side: Side, method: string, files: readonly FrameReference[]): Promise<PeerTimes> => {
    const times = await timePeer(side, 'superpixels.py', [method, scratchFolder(), ...files.map(({ color }) => color)]);
    version = times.version;
    return times;
  };
  const raceCalls = async (method: string, calls: readonly [string, Call][]): Promise<void> => {
    // A first pass warms them up.
    for (const [, call] of calls) frames.forEach(call);
    const [theirs, ...ours] = await race([
      async (side) => (await timeOpenCv(side, method, few)).milliseconds,
      ...calls.map((entry) => (side: Side) => timeCalls(side, frames, entry[1])),
    ]);
    calls.forEach(([name], index) => addRow(`\`${method}\`, library, ${name}`, ours[index], theirs));
  };

  await raceCalls('slic', [
    ['with depth', (frame) => findSuperpixels(frame)],
    ['colour alone', (frame) => findSuperpixels({ ...frame, depth: undefined })],
  ]);
  await raceCalls(
    'graph',
    Object.entries(DEFAULT_WEIGHTS).map(([name, weigh]) => [name, (frame) => segmentGraph(frame, weigh(frame))]),
  );

  const flags = '--config rgbd-graph --export superpixels --workers 1'.split(' ');
  const args = ['superpixels', ...partOfSplit('val', FOLDER_FRAMES), ...flags];
  const seconds = await race([
    (side) => timeDepthcut(side, [...args, '--out', scratchFolder()]),
    async (side) => (await timeOpenCv(side, 'graph', many)).seconds,
  ]);
  const [ours, theirs] = seconds.map((whole) => (1000 * whole) / many.length);
  addRow('`graph`, command, `reverse-gaussian`', ours, theirs);

  writeTable('superpixels.md', 'speed', [
    ['Per frame', 'depthcut', `OpenCV ${version}`, `Ratio (${MACHINE})`],
    ...rows,
  ]);
}
