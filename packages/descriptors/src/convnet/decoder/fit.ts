import type { FitContext, Samples } from '@depthcut/core/internal';
import {
  declareNet,
  fitStandardScale,
  type ColumnScale,
  type Maps,
  type NetTensors,
  type Pass,
} from '@depthcut/learn/internal';
import { survey, trainNet } from '../train-net';
import { scaleGrid, SPLIT } from './network';
import type { DecoderOptions } from './options';
import { channelsOf, type PatchSample } from './sample';
import { classify, shardToTensors } from './shard';

/** The layers, and the scale that standardises the patches. */
export type DecoderWeights = NetTensors & ColumnScale;

export async function fitDecoder(
  samples: Samples<PatchSample>,
  context: FitContext<DecoderOptions, DecoderWeights>,
): Promise<DecoderWeights> {
  const { options, classes, random } = context;
  const [classWeights, mean] = survey(samples, classes.length, options.balance);
  const grid = { width: Math.round(mean.width), height: Math.round(mean.height) };
  const scale = fitStandardScale(samples);
  const channelCount = channelsOf(samples.get(0)).factors.length;
  const run = (pass: Pass, patches: Maps): Maps => {
    const channels = pass.zeros({ images: 1, ...scaleGrid(patches.grid, SPLIT) }, channelCount);
    return classify(pass, patches, channels, options.width, classes.length);
  };
  const net = declareNet(run, scale.factors.length, random);
  const tensors = await trainNet(net, samples, context, (order) =>
    shardToTensors({ ...order, classWeights, scale, grid }),
  );
  return { ...tensors, ...scale };
}
