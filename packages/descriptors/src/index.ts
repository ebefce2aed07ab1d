import { API_VERSION, type PluginFactory } from '@depthcut/core';
import { channelMeans } from './channels/channel-means';
import { channels } from './channels/channels';

export { averageChannels } from './channels/channel-means';
export { CHANNEL_NAMES, computeChannels } from './channels/channels';

const plugin: PluginFactory = () => ({
  name: '@depthcut/descriptors',
  apiVersion: API_VERSION,
  stages: [channels, channelMeans],
});

export default plugin;
