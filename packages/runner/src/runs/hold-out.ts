import type { HeldOutScore, Model } from '@depthcut/core';
import type { ClassTable } from '@depthcut/io';
import type { FrameReference } from '@depthcut/io/node';
import { scoreLabels, type LabelTally } from '@depthcut/metrics';
import type { Executor } from '../execution/executor';
import type { LabellingTally } from '../jobs/benchmarks';
import type { ScoreJob } from '../jobs/score';
import { runFrames, type Observer } from './run-frames';

/** Every fifth frame is held out. */
const ONE_IN = 5;
/** By default, larger datasets get no trial: it would nearly double a long run, and they can spare a split. */
export const MOST_FRAMES_FOR_TRIAL = 200;

interface Trial {
  readonly executor: Executor;
  readonly frames: readonly FrameReference[];
  readonly table: ClassTable;
  readonly plugins: readonly string[];
  readonly observer?: Observer;
  train(frames: readonly FrameReference[]): Promise<Model>;
}

/** Undefined where there are too few frames to hold one out. */
export async function scoreHeldOut(trial: Trial): Promise<HeldOutScore | undefined> {
  const { executor, table, plugins, observer } = trial;
  const frames = trial.frames.filter((_, index) => index % ONE_IN === ONE_IN - 1);
  if (frames.length === 0) return undefined;
  const model = await trial.train(trial.frames.filter((frame) => !frames.includes(frame)));

  const source = { pipeline: { plugins, config: model.config, model } };
  const job: ScoreJob = { kind: 'score', benchmark: 'labels', source, table };
  const tallies: LabelTally[] = [];
  // The frames' own warnings were given when they were checked.
  const quiet: Observer = { progress: observer?.progress?.bind(observer), fail: observer?.fail?.bind(observer) };
  await runFrames(executor, {
    step: 'score the trial',
    job,
    frames,
    observer: quiet,
    take: (_, { tally }) => tallies.push((tally as LabellingTally).pairs),
  });
  const { meanIoU, pixelAccuracy } = scoreLabels(tallies, table.classes);
  return { frames: tallies.length, meanIoU, pixelAccuracy };
}
