import { API_VERSION, type PluginFactory } from '@depthcut/core';
import { cpmc } from './cpmc/stage';
import { hierarchy } from './hierarchy/stage';
import { objectness } from './objectness/stage';

export { cpmcRegions } from './cpmc/cpmc';
export { cpmcOptions, type CpmcOptions } from './cpmc/options';
export * from './cpmc/parametric-cut';
export { hierarchyRegions, type HierarchyOptions } from './hierarchy/tree-regions';
export * from './merging/coarsen';
export * from './merging/merge-tree';

const plugin: PluginFactory = () => ({
  name: '@depthcut/proposals',
  apiVersion: API_VERSION,
  stages: [hierarchy, cpmc, objectness],
});

export default plugin;
