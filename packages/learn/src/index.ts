export * from './trees';
export * from './merging';
export * from './targets';
export { default } from './plugin';
