import { counted, percent, type HeldOutScore } from '@depthcut/core/internal';
import type { BenchmarkName, ScoresOf } from '@depthcut/engine/internal';
import { fixed, table } from './format';

function classTable(classes: NonNullable<HeldOutScore['classes']>): string {
  const rows = classes.map(({ name, recall, precision, iou }) => [
    name,
    ...[recall, iou, precision].map((share) => percent(share)),
  ]);
  return table([['class', 'recall', 'IoU', 'precision'], ...rows]);
}

const DESCRIBERS: { [Name in BenchmarkName]: (scores: ScoresOf<Name>) => string[] } = {
  labels: ({ classes, pixelAccuracy, meanRecall, meanIoU, weightedIoU, calibrationError }) => [
    classTable(classes),
    table([
      ['pixel accuracy', percent(pixelAccuracy)],
      ['mean recall', percent(meanRecall)],
      ['mean IoU', percent(meanIoU)],
      ['weighted IoU', percent(weightedIoU)],
      ...(calibrationError === undefined ? [] : [['calibration error', percent(calibrationError)]]),
    ]),
  ],
  objects: (scores) => {
    const rows = [
      ...scores.classes,
      { ...scores, name: 'mean' },
      { ...scores.countingUnlabelled, name: 'mean, unlabelled pixels counted' },
    ];
    return [
      table([
        ['class', 'AP', 'AP50', 'AP75'],
        ...rows.map(({ name, ap, ap50, ap75 }) => [name, ...[ap, ap50, ap75].map((share) => percent(share))]),
      ]),
    ];
  },
  proposals: ({ curve, proposals }) => [
    table([
      ['top', 'best overlap', 'by size', 'recall at 0.5', 'at 0.75', 'best overlap, unlabelled counted'],
      ...curve.map(({ top, bestOverlap, weightedBestOverlap, recall50, recall75, countingUnlabelled }) => [
        top,
        ...[bestOverlap, weightedBestOverlap, recall50, recall75, countingUnlabelled.bestOverlap].map((value) =>
          fixed(value),
        ),
      ]),
    ]),
    `${fixed(proposals, 1)} proposals a frame`,
  ],
  superpixels: ({ superpixels, boundaryRecall, undersegmentationError, achievableAccuracy }) => [
    table([
      ['superpixels a frame', fixed(superpixels, 1)],
      ['boundary recall', fixed(boundaryRecall, 4)],
      ['undersegmentation error', fixed(undersegmentationError, 4)],
      ['achievable accuracy', fixed(achievableAccuracy, 4)],
    ]),
  ],
  boundaries: ({ ods, ois, averagePrecision, threshold }) => [
    table([
      [`F at the best threshold, ${fixed(threshold, 2)} (ODS)`, fixed(ods)],
      ["F at each frame's best (OIS)", fixed(ois)],
      ['average precision', fixed(averagePrecision)],
    ]),
  ],
};

export function describeScores<Name extends BenchmarkName>(benchmark: Name, scores: ScoresOf<Name>): string {
  return DESCRIBERS[benchmark](scores).join('\n\n');
}

export function describeHeldOut({ frames, meanIoU, pixelAccuracy, classes, objects }: HeldOutScore): string {
  const scores = `mean IoU ${percent(meanIoU)}, pixel accuracy ${percent(pixelAccuracy)}`;
  const lines = [`On ${counted(frames, 'frame')} held out from a trial run: ${scores}.`];
  if (objects && Object.values(objects).some(Boolean)) {
    const { found, missed, falseAlarms, onUnlabelled } = objects;
    const unjudged = onUnlabelled > 0 ? `, and ${onUnlabelled} more where nothing is labelled` : '';
    lines.push(
      `It found ${found} of ${counted(found + missed, 'object')}, with ${counted(falseAlarms, 'false alarm')}${unjudged}.`,
    );
  }
  return [...lines, ...(classes ? ['', classTable(classes)] : [])].join('\n');
}
