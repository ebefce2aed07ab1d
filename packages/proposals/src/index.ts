import { API_VERSION, type PluginFactory } from '@depthcut/core/internal';
import { cpmc } from './cpmc/stage';
import { hierarchy } from './hierarchy/stage';
import { objectness } from './objectness/stage';

export { cpmcRegions } from './cpmc/cpmc';
export { cpmcOptions } from './cpmc/options';
export { createFlowGraph, parametricCuts } from './cpmc/parametric-cut';
export { hierarchyRegions } from './hierarchy/tree-regions';
export { coarsen } from './merging/coarsen';
export { buildMergeTree } from './merging/merge-tree';

const plugin: PluginFactory = () => ({
  name: '@depthcut/proposals',
  apiVersion: API_VERSION,
  stages: [hierarchy, cpmc, objectness],
});

export default plugin;
