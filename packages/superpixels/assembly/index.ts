export { labelComponents, relabel } from './components';
export { listCrossings, numberEdges } from './crossings';
export { sumColors, traceOutlines } from './outlines';
export { assignPixels, averageClusters, measureEdges, packLogDepth, packFeature } from './slic';
