export * from './tree-growth';
export * from './tree-sums';
export * from './layers';
export * from './maps';
