import { mean, sum, type ClassList, type Truth } from '@depthcut/core/internal';
import { countPairs, type PairCount } from './count-pairs';

/** One frame's labelled pixels, counted by true and predicted class id. */
export type LabelTally = readonly PairCount[];

export interface ClassScores {
  readonly id: number;
  readonly name: string;
  /** True pixels. */
  readonly pixels: number;
  readonly recall: number;
  /** The share of the labelled pixels given this class that have it; 0 if there are none. */
  readonly precision: number;
  readonly iou: number;
}

export interface LabelScores {
  readonly pixelAccuracy: number;
  readonly meanRecall: number;
  readonly meanIoU: number;
  /** Each class's IoU, weighted by its true pixels. */
  readonly weightedIoU: number;
  /** The classes that have true pixels. The others are left out of the means. */
  readonly classes: readonly ClassScores[];
}

export function tallyLabels(predicted: ArrayLike<number>, truth: Truth): LabelTally {
  return countPairs(truth.labels, predicted).filter(([trueId]) => trueId !== 0);
}

/** Pixels, a row per true class and a column per predicted one. A last column counts predictions of no class. */
export function confusionMatrix(tallies: readonly LabelTally[], classes: ClassList): number[][] {
  const positions = new Map(classes.map(({ id }, position) => [id, position]));
  const confusion = classes.map(() => new Array<number>(classes.length + 1).fill(0));
  for (const tally of tallies) {
    for (const [trueId, predictedId, pixels] of tally) {
      const row = positions.get(trueId);
      if (row === undefined) throw new RangeError(`The true id ${trueId} is not in the class list.`);
      confusion[row][positions.get(predictedId) ?? classes.length] += pixels;
    }
  }
  return confusion;
}

/** Scores from the pixels of all frames together. Predicting no class is a miss. */
export function scoreLabels(tallies: readonly LabelTally[], classes: ClassList): LabelScores {
  const sums = new Map(classes.map(({ id, name }) => [id, { id, name, pixels: 0, right: 0, predicted: 0 }]));
  for (const [trueId, predictedId, pixels] of tallies.flat()) {
    const [truth, prediction] = [sums.get(trueId), sums.get(predictedId)];
    if (!truth) throw new RangeError(`The true id ${trueId} is not in the class list.`);
    truth.pixels += pixels;
    if (prediction) prediction.predicted += pixels;
    if (truth === prediction) truth.right += pixels;
  }
  const occurring = [...sums.values()].filter(({ pixels }) => pixels > 0);
  const present = occurring.map(({ right, predicted, ...info }) => ({
    ...info,
    recall: right / info.pixels,
    precision: right / Math.max(predicted, 1),
    iou: right / (info.pixels + predicted - right),
  }));
  const labelled = sum(present.map(({ pixels }) => pixels));
  return {
    pixelAccuracy: sum(occurring.map(({ right }) => right)) / labelled,
    meanRecall: mean(present.map(({ recall }) => recall)),
    meanIoU: mean(present.map(({ iou }) => iou)),
    weightedIoU: sum(present.map(({ iou, pixels }) => iou * pixels)) / labelled,
    classes: present,
  };
}

/** 1 or −1 if most pixels are predicted that far from their true id, as when ids count from another start; else 0. */
export function likelyIdOffset(tallies: readonly LabelTally[]): number {
  const pairs = tallies.flat();
  const pixelsOff = (offset: number): number =>
    sum(pairs.map(([trueId, predictedId, pixels]) => (predictedId - trueId === offset ? pixels : 0)));
  const labelled = sum(pairs.map(([, , pixels]) => pixels));
  return [1, -1].find((offset) => pixelsOff(offset) > Math.max(labelled / 3, 2 * pixelsOff(0))) ?? 0;
}
