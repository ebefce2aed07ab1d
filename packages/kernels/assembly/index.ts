export { convolveSymmetric } from './blur';
export { multiplyAdd, multiplyScratchSize } from './multiply';
export { copyRows, countBits, listMembers, sumListedRows } from './region-sums';
