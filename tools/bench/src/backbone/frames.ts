// A whole frame with each shipped model, with all files read and written, beside PyTorch's backbone alone.
import type { Dinov2Options } from '@depthcut/backbone/internal';
import * as Plot from '@observablehq/plot';
import { MACHINE, runDepthcut, type MeasuredCommand } from '../measure';
import { partOfSplit } from '../nyu';
import { scratchFolder } from '../places';
import { writePlot } from '../plot';
import { ratio, readTable, writeTable } from '../table';
import { timePeer } from './peer';

const BACKBONES: Record<string, Dinov2Options['size'] | undefined> = {
  'nyu40-realtime': undefined,
  nyu40: undefined,
  'nyu40-medium': 'small',
  'nyu40-large': 'base',
};

/** A frame's time is the difference of two runs, which leaves out start-up and most compiling. */
const [FEW, MANY] = [20, 60];

export async function timeFrames(): Promise<void> {
  const rows = [[MACHINE, 'A frame, ms', 'PyTorch, ms', 'Speed', 'One frame from cold, s', 'Peak, MB']];
  for (const [model, size] of Object.entries(BACKBONES)) {
    const segment = (count: number): MeasuredCommand =>
      runDepthcut(['segment', ...partOfSplit('val', count), '--model', model, '--out', scratchFolder()]);
    const [one, few, many] = [1, FEW, MANY].map(segment);
    const milliseconds = (1000 * (many.cpuSeconds - few.cpuSeconds)) / (MANY - FEW);
    const peer = size && (await timePeer(size)).milliseconds;
    const beside = peer ? [peer.toFixed(0), ratio(peer, milliseconds, 2)] : ['', ''];
    rows.push([
      `\`${model}\``,
      milliseconds.toFixed(0),
      ...beside,
      one.cpuSeconds.toFixed(1),
      (many.peakBytes / 1e6).toFixed(0),
    ]);
  }
  writeTable('models.md', 'frames', rows);
}

/** From the tables as they stand in the docs. */
export function drawModels(): void {
  const scored = [...readTable('results.md', 'labels'), ...readTable('models.md', 'accuracy')];
  const points = readTable('models.md', 'frames').map(([model, time]) => ({
    model: model.replaceAll('`', ''),
    time: Number(time),
    iou: Number(scored.find(([name]) => name === model)?.[3]),
  }));
  const place = { x: 'time', y: 'iou' };
  writePlot('models.svg', {
    height: 320,
    marginBottom: 36,
    x: { type: 'log', domain: [50, 2000], grid: true, label: 'A frame on one core, ms' },
    y: { domain: [35, 65], grid: true, label: "Mean IoU on NYU's 40 classes" },
    marks: [
      Plot.line(points, { ...place, stroke: '#bbb' }),
      Plot.dot(points, { ...place, fill: 'black' }),
      Plot.text(points, { ...place, text: 'model', dy: -12 }),
    ],
  });
}
