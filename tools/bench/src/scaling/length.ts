// Time and memory at a frame count, and at ten times that.
import { join } from 'node:path';
import { MACHINE, runDepthcut } from '../measure';
import { scratchFolder } from '../places';
import { repeatedDataset, scaledFrames, smallModel, smallTraining } from '../scaled-frames';
import { writeTable } from '../table';

const CORES = 2;
const NYU_FRAMES = '1449';

function compareLengths(table: string, frames: number, argsFor: (count: number) => string[]): void {
  const counts = [frames, 10 * frames];
  const runs = counts.map((count) => runDepthcut([...argsFor(count), '--workers', `${CORES}`], CORES));
  const [short, long] = runs;
  const growth = (key: 'cpuSeconds' | 'peakBytes'): string => `${(long[key] / short[key]).toFixed(2)}×`;
  writeTable('scaling.md', table, [
    [`Frames (${MACHINE})`, 'CPU seconds', 'Peak memory, MB'],
    ...runs.map((run, at) => [`${counts[at]}`, run.cpuSeconds.toFixed(1), (run.peakBytes / 1e6).toFixed(0)]),
    ['Ratio', growth('cpuSeconds'), growth('peakBytes')],
  ]);
}

export async function measureLongLabelling(frames = NYU_FRAMES): Promise<void> {
  const small = await scaledFrames();
  const flags = ['--model', smallModel(small), '--export', 'labels'];
  compareLengths('labelling', Number(frames), (count) => [
    'segment',
    repeatedDataset(small, count),
    '--out',
    scratchFolder(),
    ...flags,
  ]);
}

export async function measureLongTraining(frames = '300'): Promise<void> {
  const small = await scaledFrames();
  const out = join(scratchFolder(), 'model');
  compareLengths('training', Number(frames), (count) => [
    ...smallTraining(repeatedDataset(small, count), out),
    '--sample-memory',
    '1',
  ]);
}
