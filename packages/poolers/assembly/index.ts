export { loadLanes, normaliseLanes, raiseLanes, storeLanes } from './lanes';
export { gatherSamples, maxListedRows, poolTiles } from './moments';
export { copyRows } from '../../kernels/assembly/region-sums';
