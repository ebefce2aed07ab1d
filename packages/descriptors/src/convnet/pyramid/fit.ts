import {
  createRandom,
  nestTensors,
  tensorsUnder,
  type FitContext,
  type Samples,
  type Size,
  type Tensors,
} from '@depthcut/core/internal';
import { roundUp } from '@depthcut/kernels/internal';
import { balancingWeights, declareNet, finishNet, oneCycle, type NetTensors } from '@depthcut/learn/internal';
import { classShares } from '../grid';
import type { GridSample } from './crops';
import { STRIDE } from './network';
import { applyStep, type ShardResult, type TrainingState } from './optimiser';
import type { PyramidOptions } from './options';
import { ANSWER_LAYERS, classifier, SHARD_CROPS, shardToTensors } from './shard';

/** A crop's sides as a share of a frame's. */
const CROP_SIDE = 0.7;
/** The last steps see whole frames at their own scale, as labelling will. */
const WHOLE_FRAMES_FROM = 0.9;
const STEPS_A_CHECKPOINT = 100;

function groupsOf<Name extends string>(tensors: Tensors, names: readonly Name[]): Record<Name, NetTensors> {
  return Object.fromEntries(names.map((name) => [name, tensorsUnder(tensors, name)])) as Record<Name, NetTensors>;
}

/** Class weights that average 1 over the labelled cells, and the frames' mean size. */
function survey(samples: Samples<GridSample>, classCount: number, balance: number): [Float32Array, Size] {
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

/** Every random choice follows from the step's number, so a run that is resumed ends in the same weights. */
export async function fitPyramid(
  samples: Samples<GridSample>,
  context: FitContext<PyramidOptions, NetTensors>,
): Promise<NetTensors> {
  const { options, classes, random, checkpoint } = context;
  const [classWeights, frame] = survey(samples, classes.length, options.balance);
  const net = declareNet(classifier(options.width, classes.length), samples.get(0).factors.length, random);
  const seed = random.below(2 ** 31);
  const steps = Math.ceil((options.epochs * samples.count) / (options.shards * SHARD_CROPS));
  const epochs = Math.ceil((steps * options.shards * SHARD_CROPS) / samples.count);
  const order = Array.from({ length: epochs }, () => [...random.sample(samples.count, samples.count)]).flat();

  const saved = checkpoint.recall() ?? { step: Int32Array.of(0), ...nestTensors({ tensors: net.tensors }) };
  const state: TrainingState = groupsOf(saved, ['tensors', 'means', 'squares', 'moments']);
  for (let step = saved.step[0]; step < steps;) {
    const zooms = step < WHOLE_FRAMES_FROM * steps;
    const [width, height] = [frame.width, frame.height].map((side) => roundUp(side * (zooms ? CROP_SIDE : 1), STRIDE));
    const tasks = Array.from({ length: options.shards }, (_, shard) => {
      const first = (step * options.shards + shard) * SHARD_CROPS;
      const chosen = order.slice(first, first + SHARD_CROPS).map((index) => samples.get(index));
      const shardSeed = createRandom(seed, first).below(2 ** 31);
      return shardToTensors({ ...state, samples: chosen, classWeights, seed: shardSeed, width, height, zooms });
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
