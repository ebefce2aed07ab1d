import type { LabelScores } from '@depthcut/metrics/internal';
import { figuresOf } from '../labelling/command';

export type Scores = LabelScores & { readonly calibrationError: number };

export function scoresOf(model: string, dataset: readonly string[], ...flags: string[]): Scores {
  return figuresOf('evaluate', ...dataset, '--model', model, ...flags) as unknown as Scores;
}

export function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}
