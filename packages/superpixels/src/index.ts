import { API_VERSION, type PluginFactory } from '@depthcut/core';
import { superpixelStages } from './stages';

export { splitComponents } from './components';
export { grid } from './grid';
export { traceOutlines } from './outlines';
export * from './partition';
export * from './slic';
export * from './superpixel-graph';

const plugin: PluginFactory = () => ({
  name: '@depthcut/superpixels',
  apiVersion: API_VERSION,
  stages: superpixelStages,
});

export default plugin;
