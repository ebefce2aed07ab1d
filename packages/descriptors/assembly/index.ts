export * from './elementwise';
export { orientationBins } from './orientations';
export { columnMaxima, decimate, differences, halve, interleave, shiftRows } from './spatial';
