import { definePlugin } from '@depthcut/core/internal';
import { channelMeans } from './channels/channel-means';
import { channels } from './channels/channels';
import { decoderStage } from './convnet/decoder/stage';
import { pyramidStage } from './convnet/pyramid/stage';
import { convnet } from './convnet/stage';
import { lbp } from './local/lbp';
import { maskedSift } from './local/masked-sift';
import { sift } from './local/sift';
import { maskedSpin, spin } from './local/spin';
import { box } from './regional/box';
import { context } from './regional/context';
import { geocentric } from './regional/geocentric';
import { regionExtents } from './regional/quantiles';

export { CHANNEL_NAMES, computeChannels } from './channels/channels';
export { denseSift } from './local/dense-sift';
export { describeLbp } from './local/lbp';
export { describeMaskedSift } from './local/masked-sift';
export { describeSift } from './local/sift';
export { describeMaskedSpin, describeSpin } from './local/spin';
export { describeBoxes } from './regional/box';
export { describeContext } from './regional/context';
export { GEOCENTRIC_NAMES, describeGeocentric } from './regional/geocentric';

export default definePlugin('@depthcut/descriptors', [
  channels,
  channelMeans,
  regionExtents,
  box,
  geocentric,
  context,
  sift,
  maskedSift,
  lbp,
  spin,
  maskedSpin,
  pyramidStage,
  decoderStage,
  convnet,
]);
