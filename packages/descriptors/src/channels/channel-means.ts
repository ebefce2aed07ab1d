import {
  defineStage,
  DERIVATION,
  rowOf,
  type DenseFeatures,
  type LabelMap,
  type Matrix,
} from '@depthcut/core/internal';
import { sumByGroup, toMeans } from '@depthcut/kernels/internal';
import { SAMPLE_STEP } from './channel';

/** The mean channels of each superpixel. One too thin to hold a sample takes the sample nearest to its first pixel. */
export function averageChannels({ vectors, pixels }: DenseFeatures, { width, count, labels }: LabelMap): Matrix {
  const { columns } = vectors;
  const groups = new Int32Array(pixels.length);
  const samples = new Int32Array(count);
  for (let sample = 0; sample < pixels.length; sample++) {
    groups[sample] = labels[pixels[sample]];
    samples[groups[sample]]++;
  }
  const means = toMeans(sumByGroup(vectors, groups, count), samples);
  if (!samples.includes(0)) return means;

  const samplesInRow = Math.ceil(width / SAMPLE_STEP);
  for (let pixel = 0; pixel < labels.length; pixel++) {
    if (samples[labels[pixel]] > 0) continue;
    const nearest = Math.floor(pixel / width / SAMPLE_STEP) * samplesInRow + Math.floor((pixel % width) / SAMPLE_STEP);
    means.values.set(rowOf(vectors, nearest), labels[pixel] * columns);
    samples[labels[pixel]] = 1;
  }
  return means;
}

export const channelMeans = defineStage({
  ...DERIVATION,
  id: 'channel-means',
  description: 'The mean of the channels over each superpixel.',
  needs: ['channels', 'superpixels'],
  gives: 'channelMeans',
  create: () => (inputs) => averageChannels(inputs.channels, inputs.superpixels),
});
