import { API_VERSION, type PluginFactory } from '@depthcut/core';
import { mlpStage } from './mlp/stage';
import { svrStage } from './svr/stage';

export { fitSvr, type SvrWeights } from './svr/fit';
export { SVR_OPTIONS, type SvrOptions } from './svr/options';
export { classOverlaps, takeOverlapSample, type OverlapSample } from './svr/sample';
export { predictOverlaps } from './svr/stage';

const plugin: PluginFactory = () => ({
  name: '@depthcut/regressors',
  apiVersion: API_VERSION,
  stages: [mlpStage, svrStage],
});

export default plugin;
