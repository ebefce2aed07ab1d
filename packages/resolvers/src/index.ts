import { API_VERSION, type PluginFactory } from '@depthcut/core/internal';
import { paintStage } from './paint/stage';
import { voteStage } from './vote/stage';

export { toLabelling } from './labelling';
export { fillBare, paintRegions } from './paint/paint';

const plugin: PluginFactory = () => ({
  name: '@depthcut/resolvers',
  apiVersion: API_VERSION,
  stages: [voteStage, paintStage],
});

export default plugin;
