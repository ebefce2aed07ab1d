// The steps of training that every net shares.
import {
  createRandom,
  nestTensors,
  tensorsUnder,
  type FitContext,
  type Samples,
  type Size,
  type Tensors,
} from '@depthcut/core/internal';
import {
  balancingWeights,
  finishNet,
  oneCycle,
  shuffledPasses,
  type NetTensors,
  type UntrainedNet,
} from '@depthcut/learn/internal';
import * as z from 'zod';
import { classShares } from './grid';
import { ANSWER_LAYERS, applyStep, type ShardResult, type TrainingState } from './optimiser';

const SHARD_FRAMES = 4;
const STEPS_A_CHECKPOINT = 100;

export function trainingOptions(
  defaults: Record<'epochs' | 'rate' | 'balance', number>,
): Record<keyof TrainingOptions, z.ZodDefault<z.ZodNumber>> {
  return {
    epochs: z
      .number()
      .positive()
      .max(10_000)
      .default(defaults.epochs)
      .describe('Passes over the frames and their altered copies.'),
    rate: z.number().positive().max(1).default(defaults.rate).describe('The peak learning rate.'),
    decay: z.number().min(0).max(10).default(0.25).describe('Weight decay.'),
    shards: z
      .int()
      .min(1)
      .max(64)
      .default(2)
      .describe('Groups of four frames in one step. Each can run on its own thread.'),
    jitter: z
      .number()
      .min(0)
      .max(4)
      .default(2)
      .describe("How much the levels of a frame's channels vary, and how often one is left out."),
    balance: z
      .number()
      .min(0)
      .max(1)
      .default(defaults.balance)
      .describe('A class counts by its share of the pixels to this negative power.'),
  };
}

type TrainingOptions = Record<'epochs' | 'rate' | 'decay' | 'shards' | 'jitter' | 'balance', number>;

/** One thread's part of a step. */
export interface ShardOrder<Sample> {
  readonly tensors: NetTensors;
  readonly samples: readonly Sample[];
  readonly seed: number;
  /** The share of the steps that lie behind. */
  readonly progress: number;
}

/** Class weights that average 1 over the labelled cells, and the frames' mean size. */
export function survey(
  samples: Samples<{ size: Int32Array; counts: Float32Array }>,
  classCount: number,
  balance: number,
): [Float32Array, Size] {
  const mean = { width: 0, height: 0 };
  const counts = Array.from({ length: samples.count }, (_, index) => {
    const { size, counts: own } = samples.get(index);
    mean.width += size[0] / samples.count;
    mean.height += size[1] / samples.count;
    return own.slice();
  });
  const shares = classShares(counts, classCount);
  const weights = balancingWeights(shares, balance);
  const average = weights.reduce((sum, weight, column) => sum + weight * shares[column], 0) || 1;
  return [weights.map((weight) => weight / average), mean];
}

function groupsOf<Name extends string>(tensors: Tensors, names: readonly Name[]): Record<Name, NetTensors> {
  return Object.fromEntries(names.map((name) => [name, tensorsUnder(tensors, name)])) as Record<Name, NetTensors>;
}

/**
 * `toTask` packs a shard for the stage's `work`, which gives `slopes/NAME` for every tensor, and `moments/NAME`. Every
 * random choice follows from the step's number, so a run that is resumed ends in the same weights.
 */
export async function trainNet<Sample>(
  net: UntrainedNet,
  samples: Samples<Sample>,
  context: FitContext<TrainingOptions, unknown>,
  toTask: (order: ShardOrder<Sample>) => Tensors,
): Promise<NetTensors> {
  const { options, random, checkpoint } = context;
  const seed = random.below(2 ** 31);
  const steps = Math.ceil((options.epochs * samples.count) / (options.shards * SHARD_FRAMES));
  const epochs = Math.ceil((steps * options.shards * SHARD_FRAMES) / samples.count);
  const order = shuffledPasses(samples.count, epochs, random);

  const saved = checkpoint.recall() ?? { step: Int32Array.of(0), ...nestTensors({ tensors: net.tensors }) };
  const state: TrainingState = groupsOf(saved, ['tensors', 'means', 'squares', 'moments']);
  for (let step = saved.step[0]; step < steps;) {
    const tasks = Array.from({ length: options.shards }, (_, shard) => {
      const first = (step * options.shards + shard) * SHARD_FRAMES;
      const chosen = order.slice(first, first + SHARD_FRAMES).map((index) => samples.get(index));
      const shardSeed = createRandom(seed, first).below(2 ** 31);
      return toTask({ tensors: state.tensors, samples: chosen, seed: shardSeed, progress: step / steps });
    });
    const results = (await context.spread(tasks)).map((result): ShardResult => groupsOf(result, ['slopes', 'moments']));
    const rate = options.rate * oneCycle((step + 0.5) / steps);
    applyStep(state, net, results, { number: ++step, rate, decay: options.decay });
    if (step % STEPS_A_CHECKPOINT === 0) checkpoint.save({ step: Int32Array.of(step), ...nestTensors(state) });
    context.progress(step, steps);
  }
  const finished = Object.entries(finishNet(state.tensors, state.moments));
  return Object.fromEntries(finished.filter(([name]) => !name.startsWith(ANSWER_LAYERS)));
}
