import { API_VERSION, type PluginFactory } from '@depthcut/core';
import { paintStage } from './paint/stage';
import { voteStage } from './vote/stage';

export { toLabelling, type Decision } from './labelling';
export { fillBare, paintRegions, type Painting } from './paint/paint';

const plugin: PluginFactory = () => ({
  name: '@depthcut/resolvers',
  apiVersion: API_VERSION,
  stages: [voteStage, paintStage],
});

export default plugin;
