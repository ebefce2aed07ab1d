import { definePlugin } from '@depthcut/core/internal';
import { cpmc } from './cpmc/stage';
import { hierarchy } from './hierarchy/stage';
import { objectness } from './objectness/stage';

export { cpmcRegions } from './cpmc/cpmc';
export { cpmcOptions } from './cpmc/options';
export { createFlowGraph, parametricCuts } from './cpmc/parametric-cut';
export { hierarchyRegions } from './hierarchy/tree-regions';
export { coarsen } from './merging/coarsen';
export { buildMergeTree } from './merging/merge-tree';

export default definePlugin('@depthcut/proposals', [hierarchy, cpmc, objectness]);
