// One thread's part of a training step: the gradient on a few crops.
import { createRandom, nestTensors, tensorsUnder, type Tensors } from '@depthcut/core/internal';
import { withArena } from '@depthcut/kernels';
import { crossEntropy, TrainingPass, type Maps, type NetTensors, type Pass } from '@depthcut/learn/internal';
import { ANSWER_LAYERS } from '../optimiser';
import { cropBatch, OUTLINE_WEIGHTS, type GridSample } from './crops';
import { pyramid } from './network';
import type { PyramidOptions } from './options';

export interface Shard {
  readonly tensors: NetTensors;
  readonly samples: readonly GridSample[];
  readonly classWeights: Float32Array;
  readonly seed: number;
  readonly width: number;
  readonly height: number;
  readonly zooms: boolean;
}

/** Gives the logits of the classes and, as a side task that sharpens the features, of lying on an object's outline. */
export function classifier(width: number, classCount: number): (pass: Pass, input: Maps) => Maps[] {
  return (pass, input) => {
    const features = pyramid(pass, input, width);
    return [classCount, OUTLINE_WEIGHTS.length].map((outputs, task) =>
      pass.convolve(ANSWER_LAYERS + task, features, { size: 1, outputs }),
    );
  };
}

export function shardToTensors({ tensors, samples, classWeights, seed, width, height, zooms }: Shard): Tensors {
  const settings = Int32Array.of(samples.length, seed, width, height, Number(zooms));
  return { classWeights, settings, ...nestTensors({ tensors, ...Object.fromEntries(samples.entries()) }) };
}

/** Gives `slopes/NAME` for every tensor, and `moments/NAME`. */
export function runShard(task: Tensors, { width: netWidth, jitter }: PyramidOptions): Tensors {
  const [count, seed, width, height, zooms] = task.settings;
  const samples = Array.from({ length: count }, (_, index) => tensorsUnder<GridSample>(task, String(index)));
  const classWeights = task.classWeights as Float32Array;
  const settings = { size: { width, height }, jitter, zooms: zooms === 1, classWeights };
  return withArena((arena) => {
    const { input, classes, outlines } = cropBatch(arena, samples, settings, createRandom(seed));
    const pass = new TrainingPass(arena, tensorsUnder<NetTensors>(task, 'tensors'));
    const logits = classifier(netWidth, classWeights.length)(pass, input);
    // These turn the logits into their gradients, in place.
    crossEntropy(logits[0], classes);
    crossEntropy(logits[1], outlines);
    const slopes = pass.backward(logits.map((output) => [output, output]));
    return nestTensors({ slopes, moments: pass.moments });
  });
}
