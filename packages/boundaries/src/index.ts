import { definePlugin } from '@depthcut/core/internal';
import { boundaryMap } from './boundary-map';
import { gb } from './gb/stage';
import { learned } from './learned/stage';

export { drawEdges } from './boundary-map';
export { findContours, thinContours } from './gb/contours';
export { gbBoundaries, gbOptions } from './gb/gb';
export { edgeFeatures } from './learned/edge-features';

export default definePlugin('@depthcut/boundaries', [learned, gb, boundaryMap], ['@depthcut/descriptors']);
