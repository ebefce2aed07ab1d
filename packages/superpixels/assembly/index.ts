export { labelComponents, relabel } from './components';
export { listCrossings, numberEdges } from './crossings';
export { sumColors, traceOutlines } from './outlines';
export { assignPixels, averageClusters, measureEdges, packLogDepth, packFeature } from './slic';
export { checkWeights, colorDistances, extractChannel } from './edge-weights';
export { flattenForest, mergeEdges, mergeSmall, numberTrees, plantForest, spanSegments } from './merge';
export { collectEdges, sortEdges } from './sort-edges';
export {
  divideByCoverage,
  markMeasured,
  measureRoughness,
  weighAdaptiveGaussian,
  weighEuclidean,
  weighGeometric,
  weighReverseGaussian,
} from './depth-weights';
