export * from './coarsen';
export * from './merge-tree';
export * from './min-heap';
