import { definePlugin } from '@depthcut/core/internal';
import { superpixelStages } from './stages';
import { weightStages } from './weights/stages';

export { splitComponents } from './components';
export { findSuperpixels } from './find-superpixels';
export { graphEnergy, segmentGraph } from './graph/segment-graph';
export { grid } from './grid';
export { traceOutlines } from './outlines';
export { slic } from './slic';
export { buildSuperpixels } from './superpixel-graph';
export { adaptiveGaussianWeight } from './weights/adaptive-gaussian';
export { geometricWeight } from './weights/geometric';
export { euclideanWeight, reverseGaussianWeight, rgbWeight } from './weights/published';

export default definePlugin('@depthcut/superpixels', [...superpixelStages, ...weightStages]);
