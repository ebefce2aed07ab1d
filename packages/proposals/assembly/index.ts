export { cutScratchSize, solveParametricCut } from './parametric-cut';
export { findOverlaps } from './overlaps';
export { listOutlines, maxListedRows } from './region-measures';
