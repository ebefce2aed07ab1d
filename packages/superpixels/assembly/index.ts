export { labelComponents, relabel } from './components';
export { listCrossings, numberEdges } from './crossings';
export { sumColors, traceOutlines } from './outlines';
export { assignPixels, averageClusters, measureEdges, packLogDepth, packFeature } from './slic';
export { checkWeights, colorDistances, extractChannel } from './edge-weights';
export { plantTree } from './trees';
export { mergeEdges } from './merge';
export { mergeSmall, numberSegments, spanSegments } from './segments';
export { clearBands, collectEdges, countChunks, fileEdges } from './bands';
export { countLevels, pickEdges } from './crowded-band';
export { sortEdges } from './sort-edges';
export {
  divideByCoverage,
  markMeasured,
  measureRoughness,
  weighAdaptiveGaussian,
  weighEuclidean,
  weighGeometric,
  weighReverseGaussian,
} from './depth-weights';
// Exported so that it is not inlined into the merging, which is short of registers.
export { screenEdges } from './screen-edges';
