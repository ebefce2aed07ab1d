import { API_VERSION, type PluginFactory } from '@depthcut/core';
import { superpixelStages } from './stages';
import { weightStages } from './weights/stages';

export { splitComponents } from './components';
export * from './find-superpixels';
export * from './graph/segment-graph';
export { grid } from './grid';
export { traceOutlines } from './outlines';
export * from './partition';
export * from './slic';
export * from './superpixel-graph';
export * from './weights/adaptive-gaussian';
export * from './weights/geometric';
export * from './weights/published';

const plugin: PluginFactory = () => ({
  name: '@depthcut/superpixels',
  apiVersion: API_VERSION,
  stages: [...superpixelStages, ...weightStages],
});

export default plugin;
