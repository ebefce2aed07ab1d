export * from './trees';
export * from './targets';
export { default } from './plugin';
export * from './net/adamw';
export * from './net/columns';
export * from './net/layers';
export * from './vote';
export * from './pca/pca';
