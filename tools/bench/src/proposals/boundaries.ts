import { scoreBoundaries, tallyBoundaries } from '@depthcut/metrics';
import { loadPipeline } from '@depthcut/presets';
import { openSplit } from '../paper/split';
import { writeTable } from '../table';
import { tallyFrames } from './overlaps';

const DETECTORS = {
  '`learned`': [],
  '`gb`': ['boundaries=gb'],
  '`gb`, colour alone': ['boundaries=gb', 'boundaries.useDepth=false'],
};

/** `model` must be trained on `fit` alone. */
export async function measureBoundaries(model: string, frames = '100'): Promise<void> {
  if (!model) throw new Error('Name a model that is trained on `fit`.');
  const val = await openSplit('val', Number(frames));
  const rows = [[`Detector, ${val.names.length} frames`, 'ODS', 'OIS', 'AP']];
  for (const [name, set] of Object.entries(DETECTORS)) {
    const tallies = await tallyFrames(await loadPipeline({ model, set }), val, async (run, truth) =>
      tallyBoundaries((await run.get('boundaryMap')).values, truth),
    );
    const { ods, ois, averagePrecision } = scoreBoundaries(tallies);
    rows.push([name, ...[ods, ois, averagePrecision].map((figure) => figure.toFixed(3))]);
  }
  writeTable('proposals.md', 'boundaries', rows);
}
