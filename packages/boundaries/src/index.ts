import { API_VERSION, type PluginFactory } from '@depthcut/core/internal';
import { boundaryMap } from './boundary-map';
import { gb } from './gb/stage';
import { learned } from './learned/stage';

export { drawEdges } from './boundary-map';
export { findContours, thinContours } from './gb/contours';
export { gbBoundaries, gbOptions } from './gb/gb';
export { edgeFeatures } from './learned/edge-features';

const plugin: PluginFactory = () => ({
  name: '@depthcut/boundaries',
  apiVersion: API_VERSION,
  requires: ['@depthcut/descriptors'],
  stages: [learned, gb, boundaryMap],
});

export default plugin;
