export { fitSvr, type SvrWeights } from './svr/fit';
export { SVR_OPTIONS, type SvrOptions } from './svr/options';
export { classOverlaps, takeOverlapSample, type OverlapSample } from './svr/sample';
export { predictOverlaps } from './svr/stage';
