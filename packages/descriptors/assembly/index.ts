export * from './elementwise';
export { orientationBins } from './orientations';
export { columnMaxima, decimate, differences, halve, interleave, shiftRows } from './spatial';
export { addSquaredDeviations, sumOutlines } from './context';
export { fillRuns, layOutRuns, listQuantiles, measureSpans } from './quantiles';
export { sumSurfaces } from './surface-sums';
export { binaryPatterns, countPatterns } from './lbp';
export { assembleSift, sumSiftCells } from './sift';
export { spinImages } from './spin';
