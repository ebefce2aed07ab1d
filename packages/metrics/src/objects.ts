import {
  mean,
  sum,
  sumOf,
  type ClassList,
  type DetectedObject,
  type ObjectOutcomes,
  type Truth,
} from '@depthcut/core/internal';
import { countPairs } from './count-pairs';
import { objectSizes } from './truth';

export type Detection = Pick<DetectedObject, 'id' | 'classId' | 'score'>;

/** The true object of a detection's class that it shares most with. */
interface Match extends Detection {
  /** That object's id; 0 where `overlap` is. */
  readonly object: number;
  /** IoU with that object; 0 if there is none, or a better detection has it. */
  readonly overlap: number;
}

export interface ObjectTally {
  /** The class id of each true object. */
  readonly trueClasses: readonly number[];
  readonly leavingOutUnlabelled: readonly Match[];
  readonly countingUnlabelled: readonly Match[];
}

export interface AveragePrecision {
  /** The mean over IoU thresholds from 0.5 to 0.95. */
  readonly ap: number;
  readonly ap50: number;
  readonly ap75: number;
}

/** COCO's mask AP. Unlabelled pixels are left out, except under `countingUnlabelled`, which is COCO's own rule. */
export interface ObjectScores extends AveragePrecision {
  readonly countingUnlabelled: AveragePrecision;
  /** The classes that have true objects. The others are left out of the means. */
  readonly classes: readonly (AveragePrecision & { id: number; name: string; objects: number })[];
}

const IOU_THRESHOLDS = Array.from({ length: 10 }, (_, step) => (50 + 5 * step) / 100);
const RECALL_LEVELS = Array.from({ length: 101 }, (_, step) => step * 0.01);
const MAX_DETECTIONS_PER_CLASS = 100;

/** The commonest class of each object, or 0 if that class yields no objects. */
export function classOfEachObject(truth: Truth, objectClassIds: ReadonlySet<number>): Uint16Array {
  const classIds = new Uint16Array(truth.objectCount + 1);
  for (const [object, classId] of countPairs(truth.objects, truth.labels).sort((a, b) => a[2] - b[2])) {
    if (object !== 0 && classId !== 0) classIds[object] = objectClassIds.has(classId) ? classId : 0;
  }
  return classIds;
}

function bestOfEachClass(detections: readonly Detection[]): Detection[] {
  const seen = new Map<number, number>();
  return detections
    .toSorted((a, b) => b.score - a.score)
    .filter(({ classId }) => {
      const rank = seen.get(classId) ?? 0;
      seen.set(classId, rank + 1);
      return rank < MAX_DETECTIONS_PER_CLASS;
    });
}

/**
 * `instances` holds a detection's id, or 0, for each of the truth's pixels. Neither detections nor true objects overlap
 * among themselves, so from an IoU of 0.5 on a detection has one possible match, whatever the threshold.
 */
export function tallyObjects(
  instances: Uint16Array,
  detections: readonly Detection[],
  truth: Truth,
  classes: ClassList,
): ObjectTally {
  const objectClassIds = new Set(classes.filter(({ object }) => object).map(({ id }) => id));
  const trueClassOf = classOfEachObject(truth, objectClassIds);
  const trueSizes = objectSizes(truth);
  const ranked = bestOfEachClass(detections);

  const match = (masks: Uint16Array): Match[] => {
    const parts = new Map(ranked.map(({ id }) => [id, new Map<number, number>()]));
    for (const [id, object, pixels] of countPairs(masks, truth.objects)) parts.get(id)?.set(object, pixels);
    const taken = new Set<number>();
    return ranked.flatMap(({ id, classId, score }) => {
      const own = [...(parts.get(id) ?? [])];
      const area = sumOf(own, ([, pixels]) => pixels);
      if (area === 0) return [];
      for (const [object, shared] of own) {
        const overlap = shared / (area + trueSizes[object] - shared);
        if (trueClassOf[object] !== classId || overlap < IOU_THRESHOLDS[0] || taken.has(object)) continue;
        taken.add(object);
        return [{ id, classId, score, object, overlap }];
      }
      return [{ id, classId, score, object: 0, overlap: 0 }];
    });
  };

  // Pixels of an object class outside every true object, as in areas too small to count, tell nothing either.
  const isKnown = (pixel: number): boolean =>
    truth.labels[pixel] !== 0 && (truth.objects[pixel] !== 0 || !objectClassIds.has(truth.labels[pixel]));
  return {
    trueClasses: [...trueClassOf].filter((classId) => classId !== 0),
    leavingOutUnlabelled: match(instances.map((id, pixel) => (id !== 0 && isKnown(pixel) ? id : 0))),
    countingUnlabelled: match(instances),
  };
}

/** The mean, over the recall levels, of the best precision at that recall or more. */
function precisionAt(threshold: number, ranked: readonly Match[], trueCount: number): number {
  const precisionByHits: number[] = [];
  ranked.forEach(({ overlap }, rank) => {
    if (overlap >= threshold) precisionByHits.push((precisionByHits.length + 1) / (rank + 1));
  });
  for (let hit = precisionByHits.length - 2; hit >= 0; hit--) {
    precisionByHits[hit] = Math.max(precisionByHits[hit], precisionByHits[hit + 1]);
  }
  return mean(RECALL_LEVELS.map((level) => precisionByHits.find((_, hit) => (hit + 1) / trueCount >= level) ?? 0));
}

export function scoreObjects(tallies: readonly ObjectTally[], classes: ClassList): ObjectScores {
  const counts = new Uint32Array(2 ** 16);
  for (const classId of tallies.flatMap((tally) => tally.trueClasses)) counts[classId]++;
  const present = classes
    .map(({ id, name }) => ({ id, name, objects: counts[id] }))
    .filter(({ objects }) => objects > 0);

  const scoreClasses = (way: 'leavingOutUnlabelled' | 'countingUnlabelled'): ObjectScores['classes'] => {
    const matches = tallies.flatMap((tally) => tally[way]).sort((a, b) => b.score - a.score);
    return present.map((info) => {
      const ranked = matches.filter(({ classId }) => classId === info.id);
      const at = (threshold: number): number => precisionAt(threshold, ranked, info.objects);
      return { ...info, ap: mean(IOU_THRESHOLDS.map(at)), ap50: at(0.5), ap75: at(0.75) };
    });
  };
  const average = (scores: readonly AveragePrecision[]): AveragePrecision => ({
    ap: mean(scores.map(({ ap }) => ap)),
    ap50: mean(scores.map(({ ap50 }) => ap50)),
    ap75: mean(scores.map(({ ap75 }) => ap75)),
  });
  const byClass = scoreClasses('leavingOutUnlabelled');
  return { ...average(byClass), countingUnlabelled: average(scoreClasses('countingUnlabelled')), classes: byClass };
}

/** What became of the true objects and of the detections from `minScore` on, at an IoU of 0.5. */
export function countOutcomes(tallies: readonly ObjectTally[], minScore = 0): ObjectOutcomes {
  const [judged, all] = (['leavingOutUnlabelled', 'countingUnlabelled'] as const).map((way) =>
    tallies.flatMap((tally) => tally[way]).filter(({ score }) => score >= minScore),
  );
  const found = judged.filter(({ object }) => object !== 0).length;
  return {
    found,
    missed: sum(tallies.map(({ trueClasses }) => trueClasses.length)) - found,
    falseAlarms: judged.length - found,
    onUnlabelled: all.length - judged.length,
  };
}
