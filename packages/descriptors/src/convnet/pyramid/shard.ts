// One thread's part of a training step: the gradient on a few crops.
import { createRandom, nestTensors, tensorsUnder, type Tensors } from '@depthcut/core';
import { withArena } from '@depthcut/kernels';
import { crossEntropy, TrainingPass, type Maps, type NetTensors, type Pass } from '@depthcut/learn';
import { cropBatch, type GridSample } from './crops';
import { pyramid } from './network';
import type { PyramidOptions } from './options';

export const SHARD_CROPS = 4;
/** The layer that turns features into classes. Only training has it. */
export const CLASS_LAYER = 'classes';

export interface Shard {
  readonly tensors: NetTensors;
  readonly samples: readonly GridSample[];
  readonly classWeights: Float32Array;
  readonly seed: number;
  readonly width: number;
  readonly height: number;
  readonly zooms: boolean;
}

export function classifier(width: number, classCount: number): (pass: Pass, input: Maps) => Maps {
  return (pass, input) => pass.convolve(CLASS_LAYER, pyramid(pass, input, width), { size: 1, outputs: classCount });
}

export function shardToTensors({ tensors, samples, classWeights, seed, width, height, zooms }: Shard): Tensors {
  const settings = Int32Array.of(samples.length, seed, width, height, Number(zooms));
  return { classWeights, settings, ...nestTensors({ tensors, ...Object.fromEntries(samples.entries()) }) };
}

/** Gives `slopes/NAME` for every tensor, `moments/NAME`, and the `loss`. */
export function runShard(task: Tensors, { width: netWidth, jitter }: PyramidOptions): Tensors {
  const [count, seed, width, height, zooms] = task.settings;
  const samples = Array.from({ length: count }, (_, index) => tensorsUnder<GridSample>(task, String(index)));
  const classWeights = task.classWeights as Float32Array;
  const settings = { size: { width, height }, jitter, zooms: zooms === 1, classWeights };
  return withArena((arena) => {
    const { input, truth } = cropBatch(arena, samples, settings, createRandom(seed));
    const pass = new TrainingPass(arena, tensorsUnder<NetTensors>(task, 'tensors'));
    const logits = classifier(netWidth, classWeights.length)(pass, input);
    const loss = Float32Array.of(crossEntropy(logits, truth));
    return { loss, ...nestTensors({ slopes: pass.backward(logits, logits), moments: pass.moments }) };
  });
}
