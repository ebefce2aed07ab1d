// What the least score leaves out, and what that costs.
import { DEFAULT_MIN_SCORE, objectSelector, type Pipeline } from '@depthcut/core/internal';
import { openDataset, readLabelledFrame, type Dataset } from '@depthcut/io/internal/node';
import { scoreObjects, tallyObjects, type ObjectTally } from '@depthcut/metrics/internal';
import { loadPipeline } from '@depthcut/presets';
import { NYU } from '../places';
import { spread } from '../nyu';
import { percent, writeTable } from '../table';
import { scenesOf, trainOn } from './tabletop';

const MIN_SCORES = [0, DEFAULT_MIN_SCORE, 0.1, 0.3];

async function rowsOf(title: string, pipeline: Pipeline, dataset: Dataset): Promise<string[][]> {
  const table = await dataset.readClasses();
  const levels = MIN_SCORES.map((minScore) => ({ minScore, listed: 0, tallies: [] as ObjectTally[] }));
  for (const reference of dataset.frames) {
    const { frame, truth } = await readLabelledFrame(reference, table);
    const all = await pipeline.segment(frame, { minScore: 0 });
    for (const level of levels) {
      const { instances, objects } = objectSelector(pipeline.classes, level)(all);
      level.listed += objects.length;
      level.tallies.push(tallyObjects(instances, objects, truth, table.classes));
    }
  }
  return levels.map(({ minScore, listed, tallies }) => {
    const right = tallies.flatMap((tally) => tally.leavingOutUnlabelled).filter(({ object }) => object !== 0).length;
    return [
      minScore === 0 ? title : '',
      String(minScore),
      (listed / tallies.length).toFixed(1),
      percent(right / listed),
      percent(right / tallies.flatMap((tally) => tally.trueClasses).length),
      percent(scoreObjects(tallies, table.classes).ap),
    ];
  });
}

/** `model` must be trained on NYU's `fit` alone. */
export async function measureFilter(model: string): Promise<void> {
  if (!model) throw new Error('Name a model that is trained on `fit`.');
  const val = await openDataset(NYU, { split: 'val' });
  const few = await trainOn(spread(scenesOf('train'), 5), scenesOf('val'), '--from', 'nyu40');
  writeTable('objects.md', 'filter', [
    ['Frames', 'Least score', 'Objects a frame', 'Precision', 'Recall', 'AP'],
    ...(await rowsOf('NYU `val`', await loadPipeline({ model }), val)),
    ...(await rowsOf('The same, config `realtime`', await loadPipeline({ model, config: 'realtime' }), val)),
    ...(await rowsOf('Table top `val`, from 5 frames', few.pipeline, few.dataset)),
  ]);
}
