import { DEFAULT_MIN_SCORE, mean, once, sumOf, type HeldOutScore, type Model } from '@depthcut/core/internal';
import type { ClassTable, FrameReference } from '@depthcut/io/internal';
import { countOutcomes, scoreLabels, type ObjectTally } from '@depthcut/metrics/internal';
import type { BenchmarkName, LabellingTally } from '../jobs/benchmarks';
import type { ScoreJob } from '../jobs/score';
import type { PipelineSpec } from '../pipeline-spec';
import { runFrames, type Observer, type Workplace } from './run-frames';

const ONE_IN = 5;
const MOST_HELD_OUT = 0.4;
/** By default, larger datasets get no trial: it would nearly double a long run, and they can spare a split. */
export const MOST_FRAMES_FOR_TRIAL = 200;

interface Trial {
  readonly frames: readonly FrameReference[];
  readonly table: ClassTable;
  readonly plugins: PipelineSpec['plugins'];
  readonly needs: ScoreJob['needs'];
  /** Where classes are added to a model: their ids, and that of a class that no frame has. */
  readonly extension?: { readonly added: readonly number[]; readonly spare: number };
  classesOf(frame: FrameReference): Iterable<number>;
  train(frames: readonly FrameReference[]): Promise<Model>;
}

/**
 * Every fifth frame. Where those show nothing of a class that several frames have, one such frame joins them: a score
 * that met no cup says nothing of cups.
 */
export function chooseHeldOut<Frame>(frames: readonly Frame[], classesOf: (frame: Frame) => Iterable<number>): Frame[] {
  const held = new Set(frames.filter((_, index) => index % ONE_IN === ONE_IN - 1));
  const holders = new Map<number, Frame[]>();
  for (const frame of frames) for (const id of classesOf(frame)) once(holders, id, () => []).push(frame);
  const most = Math.floor(frames.length * MOST_HELD_OUT);
  for (const having of holders.values()) {
    if (held.size > 0 && held.size < most && having.length > 1 && !having.some((frame) => held.has(frame)))
      held.add(having[having.length - 1]);
  }
  return frames.filter((frame) => held.has(frame));
}

/** Undefined where there are too few frames to hold one out. */
export async function scoreHeldOut(place: Workplace, trial: Trial): Promise<HeldOutScore | undefined> {
  const { plugins, extension } = trial;
  const { observer } = place;
  const frames = chooseHeldOut(trial.frames, trial.classesOf);
  if (frames.length === 0) return undefined;
  const model = await trial.train(trial.frames.filter((frame) => !frames.includes(frame)));

  const pipeline = { plugins, config: model.config, model };
  // The frames' own warnings were given when they were checked.
  const quiet: Observer = { progress: observer?.progress?.bind(observer), fail: observer?.fail?.bind(observer) };
  async function tally<Tally>(benchmark: BenchmarkName, table = trial.table): Promise<Tally[]> {
    const tallies: Tally[] = [];
    await runFrames<ScoreJob>(
      { ...place, observer: quiet },
      {
        step: `score the trial's ${benchmark}`,
        job: { kind: 'score', benchmark, pipeline, table, needs: trial.needs },
        frames,
        take: (_, result) => tallies.push(result.tally as Tally),
      },
    );
    return tallies;
  }
  // What is unlabelled is none of the added classes, so it stands in as the spare one, and shows their false alarms.
  const classOfStored = trial.table.classOfStored.map((id) => (id === 0 ? (extension?.spare ?? 0) : id));
  const pairs = (await tally<LabellingTally>('labels', { ...trial.table, classOfStored })).map((found) =>
    found.pairs.filter(([trueId, givenId]) => trueId !== extension?.spare || extension.added.includes(givenId)),
  );
  const classes = scoreLabels(pairs, trial.table.classes).classes.filter(({ id }) => id !== extension?.spare);
  return {
    frames: pairs.length,
    meanIoU: mean(classes.map(({ iou }) => iou)),
    pixelAccuracy:
      sumOf(classes, ({ recall, pixels }) => Math.round(recall * pixels)) / sumOf(classes, ({ pixels }) => pixels),
    classes: classes.map(({ name, recall, precision, iou }) => ({ name, recall, precision, iou })),
    objects: countOutcomes(await tally<ObjectTally>('objects'), DEFAULT_MIN_SCORE),
  };
}
