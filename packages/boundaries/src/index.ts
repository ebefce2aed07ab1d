import { API_VERSION, type PluginFactory } from '@depthcut/core';
import { boundaryMap } from './boundary-map';
import { learned } from './learned/stage';

export { drawEdges } from './boundary-map';

const plugin: PluginFactory = () => ({
  name: '@depthcut/boundaries',
  apiVersion: API_VERSION,
  stages: [learned, boundaryMap],
});

export default plugin;
