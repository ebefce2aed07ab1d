import { API_VERSION, type PluginFactory } from '@depthcut/core/internal';
import { mlpStage } from './mlp/stage';
import { svrStage } from './svr/stage';

export { fitSvr } from './svr/fit';
export { takeOverlapSample } from './svr/sample';
export { predictOverlaps } from './svr/stage';

const plugin: PluginFactory = () => ({
  name: '@depthcut/regressors',
  apiVersion: API_VERSION,
  stages: [mlpStage, svrStage],
});

export default plugin;
