import type { Found } from '@depthcut/engine/internal';
import type { ObjectScores, ObjectTally } from '@depthcut/metrics/internal';
import type { Key } from '../format';
import { classKey, COLORS, objectKeys, sketchTrueObjects } from './keys';
import { figure, type ReportTask } from './task';

const PRECISIONS = [
  figure('ap', 'AP', "COCO's mask average precision, over IoU thresholds from 0.5 to 0.95"),
  figure('ap50', 'AP50', 'Average precision at an IoU of 0.5'),
  figure('ap75', 'AP75', 'Average precision at an IoU of 0.75'),
];
const OBJECTS = figure('objects', 'Objects', 'True objects', 'count');

const [FOUND, MISSED, FALSE] = [1, 2, 3];
const OUTCOMES: Key[] = [
  { id: FOUND, name: 'found', color: COLORS.right },
  { id: MISSED, name: 'missed', color: COLORS.wrong, isFault: true },
  { id: FALSE, name: 'false', color: COLORS.doubtful, isFault: true },
];

export const objectsTask: ReportTask<Found['objects'], ObjectTally, ObjectScores> = {
  headline: PRECISIONS,
  frameColumns: [
    figure('f1', 'F1', 'The harmonic mean of precision and recall, at an IoU of 0.5'),
    figure('recall', 'Recall', 'The share of true objects found, at an IoU of 0.5'),
    OBJECTS,
  ],
  confusionUnit: 'objects',

  describeFrame({ trueClasses, leavingOutUnlabelled: matches }) {
    const hits = matches.filter(({ object }) => object !== 0);
    const confusion = [...new Set(trueClasses)].flatMap((id) => {
      const found = hits.filter(({ classId }) => classId === id).length;
      const missed = trueClasses.filter((classId) => classId === id).length - found;
      return [[id, id, found] as const, [id, 0, missed] as const];
    });
    const objects = trueClasses.length;
    return { values: [(2 * hits.length) / (objects + matches.length), hits.length / objects, objects], confusion };
  },

  classTable: ({ classes }) => ({
    columns: [...PRECISIONS, OBJECTS],
    rows: classes.map(({ id, name, ap, ap50, ap75, objects }) => ({
      name,
      classId: id,
      values: [ap, ap50, ap75, objects],
    })),
  }),

  sketch({ instances, detections }, { leavingOutUnlabelled: matches }, { truth, classes }) {
    const objectClassIds = new Set(classes.filter(({ object }) => object).map(({ id }) => id));
    const trueKeys = objectKeys(truth, classes).filter(({ classId = 0 }) => objectClassIds.has(classId));
    const outcomeOf = new Uint8Array(truth.objectCount + 1);
    for (const { id } of trueKeys) outcomeOf[id] = MISSED;
    for (const { object } of matches) if (object !== 0) outcomeOf[object] = FOUND;
    const falseIds = new Set(matches.filter(({ object }) => object === 0).map(({ id }) => id));
    const outcomes = truth.objects.map((object, pixel) => {
      return outcomeOf[object] || (falseIds.has(instances[pixel]) ? FALSE : 0);
    });
    const foundKeys = detections.map(({ id, classId, score }) => {
      return { ...classKey(id, classId, classes), detail: `score ${score.toFixed(2)}` };
    });
    return {
      truth: sketchTrueObjects(truth, trueKeys),
      prediction: { style: 'areas', ids: instances, keys: foundKeys },
      error: { style: 'areas', ids: outcomes, keys: OUTCOMES },
    };
  },
};
