import { countPairs, type SuperpixelScores, type SuperpixelTally } from '@depthcut/metrics/internal';
import { COLORS, objectKeys, sketchTrueObjects } from './keys';
import { figure, type ReportTask } from './task';

const FIGURES = [
  figure('achievableAccuracy', 'Achievable accuracy', 'Pixels right when each superpixel takes its best object'),
  figure('boundaryRecall', 'Boundary recall', "The share of true outlines with a superpixel's outline nearby"),
  figure('undersegmentationError', 'Undersegmentation', 'How far superpixels leak across outlines', 'percent', 'lower'),
  figure('superpixels', 'Superpixels', 'The number in a frame', 'count'),
];

export const superpixelsTask: ReportTask<ArrayLike<number>, SuperpixelTally, SuperpixelScores> = {
  headline: FIGURES,
  frameColumns: FIGURES,
  describeFrame: (tally) => ({ values: FIGURES.map(({ key }) => tally[key as keyof SuperpixelTally] ?? NaN) }),

  sketch(ids, _, { truth, classes }) {
    const parts = countPairs(ids, truth.objects).filter(([, object]) => object !== 0);
    // Of several parts of one superpixel, the last and largest stays.
    const bestObject = new Map(parts.sort((a, b) => a[2] - b[2]).map(([superpixel, object]) => [superpixel, object]));
    return {
      truth: sketchTrueObjects(truth, objectKeys(truth, classes)),
      prediction: { style: 'outlines', ids, keys: [{ id: 1, name: 'superpixel outline', color: COLORS.line }] },
      error: {
        style: 'lines',
        ids: truth.objects.map((object, pixel) => Number(object !== 0 && object !== bestObject.get(ids[pixel]))),
        keys: [{ id: 1, name: "in another object's superpixel", color: COLORS.wrong }],
      },
    };
  },
};
