import { API_VERSION, type PluginFactory } from '@depthcut/core/internal';
import { regionsStage, targetsStage } from './targets';

const plugin: PluginFactory = () => ({
  name: '@depthcut/learn',
  apiVersion: API_VERSION,
  stages: [targetsStage, regionsStage],
});

export default plugin;
