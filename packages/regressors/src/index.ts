import { definePlugin } from '@depthcut/core/internal';
import { mlpStage } from './mlp/stage';
import { svrStage } from './svr/stage';

export { fitSvr } from './svr/fit';
export { takeOverlapSample } from './svr/sample';
export { predictOverlaps } from './svr/stage';

export default definePlugin('@depthcut/regressors', [mlpStage, svrStage]);
