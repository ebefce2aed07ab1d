// One thread's part of a training step: the gradient on a few whole frames.
import { createRandom, nestTensors, tensorsUnder, type Random, type Size, type Tensors } from '@depthcut/core/internal';
import { cellsUnder, resampleLabels } from '@depthcut/geometry/internal';
import { putMatrix, rowAddress, takeMatrix, withArena } from '@depthcut/kernels/internal';
import {
  blend,
  crossEntropy,
  overlapLoss,
  scaleBytesInto,
  softmax,
  TrainingPass,
  type ColumnScale,
  type Maps,
  type NetTensors,
  type Pass,
} from '@depthcut/learn/internal';
import { disturbance } from '../disturbance';
import { truthOfBatch } from '../grid';
import { ANSWER_LAYERS } from '../optimiser';
import type { ShardOrder } from '../train-net';
import { decoder, scaleGrid, SPLIT } from './network';
import type { DecoderOptions } from './options';
import { channelsOf, LABELS_A_CELL, type PatchSample } from './sample';

export interface Shard extends ShardOrder<PatchSample> {
  readonly classWeights: Float32Array;
  /** Standardises the patches. */
  readonly scale: ColumnScale;
  /** In patches. Every frame is stretched to it. */
  readonly grid: Size;
}

export function classify(pass: Pass, patches: Maps, channels: Maps, width: number, classCount: number): Maps {
  return pass.convolve(`${ANSWER_LAYERS}0`, decoder(pass, patches, channels, width), { size: 1, outputs: classCount });
}

export function shardToTensors({ tensors, samples, classWeights, scale, seed, grid }: Shard): Tensors {
  const settings = Int32Array.of(samples.length, seed, grid.width, grid.height);
  return { classWeights, settings, ...nestTensors({ tensors, scale, ...Object.fromEntries(samples.entries()) }) };
}

/** Leaves out a share of the columns, and makes up for them in the rest. */
function dropColumns({ factors, offsets }: ColumnScale, share: number, random: Random): ColumnScale {
  const kept = factors.map(() => (random.next() < share ? 0 : 1 / (1 - share)));
  return {
    factors: factors.map((factor, column) => factor * kept[column]),
    offsets: offsets.map((offset, column) => offset * kept[column]),
  };
}

/** Gives `slopes/NAME` for every tensor, and `moments/NAME`. */
export function runShard(task: Tensors, options: DecoderOptions): Tensors {
  const [images, seed, width, height] = task.settings;
  const samples = Array.from({ length: images }, (_, index) => tensorsUnder<PatchSample>(task, String(index)));
  const [classWeights, scale] = [task.classWeights as Float32Array, tensorsUnder<ColumnScale>(task, 'scale')];
  const [coarse, random] = [{ width, height }, createRandom(seed)];
  const [fine, labelled] = [scaleGrid(coarse, SPLIT), scaleGrid(coarse, SPLIT * LABELS_A_CELL)];

  return withArena((arena) => {
    const pass = new TrainingPass(arena, tensorsUnder<NetTensors>(task, 'tensors'));
    const patches = pass.zeros({ images, ...coarse }, scale.factors.length);
    const channels = pass.zeros({ images, ...fine }, channelsOf(samples[0]).factors.length);
    const numbers = new Uint16Array(images * labelled.width * labelled.height);
    samples.forEach((sample, image) => {
      const own = { width: sample.size[0], height: sample.size[1] };
      const startIn = (maps: Maps): number => rowAddress(maps, (image * maps.rows) / images);
      scaleBytesInto(sample, cellsUnder(own, coarse), dropColumns(scale, options.dropout, random), startIn(patches));
      const disturbed = disturbance(channels.columns, options.jitter, random);
      const shown = random.next() < options.colorOnly ? dropColumns(disturbed, 1, random) : disturbed;
      scaleBytesInto(channelsOf(sample), cellsUnder(scaleGrid(own, SPLIT), fine), shown, startIn(channels));
      const stretched = resampleLabels(sample.numbers, scaleGrid(own, SPLIT * LABELS_A_CELL), labelled);
      numbers.set(stretched, image * stretched.length);
    });

    const logits = classify(pass, patches, channels, options.width, classWeights.length);
    const shares = putMatrix(arena, takeMatrix(arena, logits));
    softmax(shares);
    const evenly = truthOfBatch(
      numbers,
      labelled.width,
      LABELS_A_CELL,
      classWeights.map(() => 1),
    );
    const { gradient } = overlapLoss(takeMatrix(arena, shares), evenly);
    // This turns the logits into their gradient, in place.
    crossEntropy(logits, truthOfBatch(numbers, labelled.width, LABELS_A_CELL, classWeights));
    blend(logits, 1, putMatrix(arena, gradient), options.overlapLoss);
    return nestTensors({ slopes: pass.backward([[logits, logits]]), moments: pass.moments });
  });
}
