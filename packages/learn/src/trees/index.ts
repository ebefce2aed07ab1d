export { selectTreeSample, type TreeSample } from './binned-rows';
export { predictTrees, type BoostedTrees, type TreeLoss } from './boosted-trees';
export * from './fit-trees';
