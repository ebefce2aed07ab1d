export * from './trees';
export * from './merging';
