import { API_VERSION, type PluginFactory } from '@depthcut/core';
import { boundaryMap } from './boundary-map';
import { gb } from './gb/stage';
import { learned } from './learned/stage';

export { drawEdges } from './boundary-map';
export * from './gb/contours';
export * from './gb/gb';
export { edgeFeatures, type EdgeScene } from './learned/edge-features';

const plugin: PluginFactory = () => ({
  name: '@depthcut/boundaries',
  apiVersion: API_VERSION,
  requires: ['@depthcut/descriptors'],
  stages: [learned, gb, boundaryMap],
});

export default plugin;
