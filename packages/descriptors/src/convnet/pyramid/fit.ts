import type { FitContext, Samples } from '@depthcut/core/internal';
import { roundUp } from '@depthcut/kernels/internal';
import { declareNet, type NetTensors } from '@depthcut/learn/internal';
import { survey, trainNet } from '../train-net';
import type { GridSample } from './crops';
import { STRIDE } from './network';
import type { PyramidOptions } from './options';
import { classifier, shardToTensors } from './shard';

/** A crop's sides as a share of a frame's. */
const CROP_SIDE = 0.7;
/** The last steps see whole frames at their own scale, as labelling will. */
const WHOLE_FRAMES_FROM = 0.9;

export function fitPyramid(
  samples: Samples<GridSample>,
  context: FitContext<PyramidOptions, NetTensors>,
): Promise<NetTensors> {
  const { options, classes, random } = context;
  const [classWeights, frame] = survey(samples, classes.length, options.balance);
  const net = declareNet(classifier(options.width, classes.length), samples.get(0).factors.length, random);
  return trainNet(net, samples, context, (order) => {
    const zooms = order.progress < WHOLE_FRAMES_FROM;
    const [width, height] = [frame.width, frame.height].map((side) => roundUp(side * (zooms ? CROP_SIDE : 1), STRIDE));
    return shardToTensors({ ...order, classWeights, width, height, zooms });
  });
}
