import { sum } from '@depthcut/core/internal';
import { scoreLabels, type LabelScores } from '@depthcut/metrics/internal';
import type { Found, LabellingTally } from '@depthcut/engine/internal';
import { classKey, COLORS } from './keys';
import { figure, type ReportTask } from './task';

const ACCURACY = figure('pixelAccuracy', 'Pixel accuracy', 'Labelled pixels that got their class');
const MEAN_IOU = figure('meanIoU', 'Mean IoU', "Each class's IoU, averaged");
const [RIGHT, WRONG] = [1, 2];

export const labelsTask: ReportTask<Found['labels'], LabellingTally, LabelScores> = {
  headline: [
    MEAN_IOU,
    ACCURACY,
    figure('meanRecall', 'Mean recall', "Each class's share found, averaged"),
    figure('weightedIoU', 'Weighted IoU', "Each class's IoU, weighted by its pixels"),
  ],
  frameColumns: [ACCURACY, MEAN_IOU],
  confusionUnit: 'pixels',

  describeFrame({ pairs: tally }, { classes }) {
    const trueIds = new Set(tally.map(([trueId]) => trueId));
    const present = classes.filter(({ id }) => trueIds.has(id));
    const scores = scoreLabels([tally], present);
    return { values: [scores.pixelAccuracy, scores.meanIoU], confusion: tally };
  },

  classTable({ classes }) {
    const labelled = sum(classes.map(({ pixels }) => pixels));
    return {
      columns: [
        figure('iou', 'IoU', 'Intersection over union'),
        figure('recall', 'Recall', "The share of the class's pixels that were found"),
        figure('precision', 'Precision', 'The share of the pixels given this class that have it'),
        { key: 'share', label: 'Share', hint: 'Of all labelled pixels', format: 'percent' },
      ],
      rows: classes.map(({ id, name, iou, recall, precision, pixels }) => ({
        name,
        classId: id,
        values: [iou, recall, precision, pixels / labelled],
      })),
    };
  },

  sketch({ labels: predicted }, _, { truth, classes }) {
    const keys = classes.map(({ id }) => classKey(id, id, classes));
    return {
      truth: { style: 'areas', ids: truth.labels, keys },
      prediction: { style: 'areas', ids: predicted, keys },
      error: {
        style: 'areas',
        ids: truth.labels.map((id, pixel) => id && (id === predicted[pixel] ? RIGHT : WRONG)),
        keys: [
          { id: RIGHT, name: 'right', color: COLORS.right },
          { id: WRONG, name: 'wrong', color: COLORS.wrong, isFault: true },
        ],
      },
    };
  },
};
