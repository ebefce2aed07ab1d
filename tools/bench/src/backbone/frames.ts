// A whole frame with each model that is named, with all files read and written, beside PyTorch's backbone alone.
import type { Dinov2Options } from '@depthcut/backbone/internal';
import { loadPipeline } from '@depthcut/presets';
import { markdownTable } from 'markdown-table';
import { MACHINE, runDepthcut, type MeasuredCommand } from '../measure';
import { partOfSplit } from '../nyu';
import { scratchFolder } from '../places';
import { timePeer } from './peer';

/** A frame's time is the difference of two runs, which leaves out start-up and most compiling. */
const [FEW, MANY] = [10, 50];

export async function timeFrames(...models: string[]): Promise<void> {
  const rows = [[MACHINE, 'A frame, ms', 'PyTorch, ms', 'Speed', 'One frame from cold, s', 'Peak, MB']];
  for (const model of models) {
    const { graph } = await loadPipeline({ model });
    const node = [...graph.nodes.values()].find(({ stage }) => stage.id === 'dinov2');
    if (!node) throw new Error(`${model} has no dinov2.`);
    const peer = await timePeer((node.options as Dinov2Options).size);
    const segment = (count: number): MeasuredCommand =>
      runDepthcut(['segment', ...partOfSplit('val', count), '--model', model, '--out', scratchFolder()]);
    const [one, few, many] = [1, FEW, MANY].map(segment);
    const milliseconds = (1000 * (many.cpuSeconds - few.cpuSeconds)) / (MANY - FEW);
    const times = [milliseconds, peer.milliseconds].map((time) => time.toFixed(0));
    const speed = `${(peer.milliseconds / milliseconds).toFixed(2)}×`;
    rows.push([model, ...times, speed, one.cpuSeconds.toFixed(1), (many.peakBytes / 1e6).toFixed(0)]);
  }
  console.log(markdownTable(rows, { alignDelimiters: false }));
}
