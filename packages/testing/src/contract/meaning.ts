// What each kind of stage promises beyond the sizes and ranges that a pipeline checks on every frame.
import {
  distinctRegions,
  joinRegions,
  type DenseFeatures,
  type FrameRun,
  type OutputByKind,
  type StageInputs,
  type StageKind,
} from '@depthcut/core/internal';
import { demand } from './demand';
import { firstDifference } from './snapshot';
import type { Trial } from './trial';

type Check<Result> = (result: Result, run: FrameRun, inputs: StageInputs) => void | Promise<void>;

function demandBestFirst(name: string, scores: ArrayLike<number>): void {
  const rise = Array.from(scores).findIndex((score, place) => score > scores[place - 1]);
  demand(rise < 0, `The ${name} must come best first, and number ${rise} scores above the one before it.`);
}

const CHECKS: { [Kind in StageKind]?: Check<OutputByKind[Kind]> } = {
  superpixelizer({ labels, count }) {
    const used = new Set(labels).size;
    demand(used === count, `The ids must have no gaps: ${used} of ${count} are in use.`);
  },

  async ranker({ regions, scores }, run) {
    const pool = await run.get('pool');
    demandBestFirst('regions', scores);
    demand(distinctRegions(regions).count === regions.count, 'A region is empty, or is ranked twice.');
    demand(distinctRegions(joinRegions([pool, regions])).count === pool.count, 'A region is not from the pool.');
    demand(regions.count > 0 || pool.count === 0, 'None of the pool is kept.');
  },

  reducer(result, _, { input }) {
    const [before, after] = [input, result] as Partial<DenseFeatures>[];
    demand(!firstDifference('', before.pixels, after.pixels), 'The vectors must stay at their pixels.');
  },

  async regressor({ regions }, run) {
    demand(!firstDifference('', regions, await run.get('regions')), 'The scores must be of the "regions" product.');
  },

  resolver({ objects, instances, labels }) {
    demandBestFirst(
      'objects',
      objects.map(({ score }) => score),
    );
    objects.forEach(({ id, classId, area }, index) => {
      demand(id === index + 1, `Objects are numbered from 1, and number ${index + 1} has the id ${id}.`);
      const classIds = labels.filter((_, pixel) => instances[pixel] === id);
      demand(
        classIds.length === area && area > 0,
        `Object ${id} has an area of ${area}, and ${classIds.length} pixels.`,
      );
      demand(
        classIds.every((label) => label === classId),
        `Object ${id} covers pixels of another class.`,
      );
    });
  },
};

export async function checkMeaning({ node, run }: Trial): Promise<void> {
  const check = CHECKS[node.stage.kind] as Check<unknown> | undefined;
  await check?.(await run.result(node), run, await run.gather(node.inputs));
}
