export { convolveSymmetric } from './blur';
export { multiplyAdd, multiplyScratchSize } from './multiply';
export { copyRows, countBits, listMembers, sumListedRows } from './region-sums';
export { logCholeskyLanes } from './lane-cholesky';
export { logarithmLanes } from './lane-logarithm';
export { addMultiple, dotProduct, rotatePair } from './vectors';
export { sumFourPlanes } from './plane-sums';
