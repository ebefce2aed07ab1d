// Training beside labelling the same frames with the same workers.
import { join } from 'node:path';
import { runDepthcut } from '../measure';
import { partOfSplit } from '../nyu';
import { scratchFolder } from '../places';
import { ratio, writeTable } from '../table';
import { CORES } from './command';

const RUNS = [
  { frames: 20, from: 'nyu40' },
  { frames: 795, from: 'none' },
];

export function timeTraining(): void {
  const rows = RUNS.map(({ frames, from }) => {
    const dataset = partOfSplit('train', frames);
    const model = join(scratchFolder(), 'model');
    const training = runDepthcut(['train', ...dataset, '--from', from, '--out', model], CORES);
    const labelling = runDepthcut(['segment', ...dataset, '--model', model, '--out', scratchFolder()], CORES);
    const seconds = [training, labelling].map((run) => `${run.seconds.toFixed(1)} s`);
    return [
      `${frames} frames, \`--from ${from}\``,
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
