// Training beside labelling the same frames with the same workers.
import { join } from 'node:path';
import { runDepthcut } from '../measure';
import { partOfSplit } from '../nyu';
import { scratchFolder } from '../places';
import { ratio, writeTable } from '../table';
import { CORES } from './command';

const FRAME_COUNTS = [20, 795];

export function timeTraining(): void {
  const rows = FRAME_COUNTS.map((frames) => {
    const dataset = partOfSplit('train', frames);
    const model = join(scratchFolder(), 'model');
    const training = runDepthcut(['train', ...dataset, '--from', 'nyu40', '--out', model], CORES);
    const labelling = runDepthcut(['segment', ...dataset, '--model', model, '--out', scratchFolder()], CORES);
    const seconds = [training, labelling].map((run) => `${run.seconds.toFixed(1)} s`);
    return [
      `${frames} frames`,
      ...seconds,
      ratio(training.seconds, labelling.seconds),
      `${(training.peakBytes / 1e9).toFixed(2)} GB`,
    ];
  });
  writeTable('results.md', 'training', [
    [`${CORES} cores`, '`train`', '`segment`', 'Ratio', "`train`'s peak memory"],
    ...rows,
  ]);
}
