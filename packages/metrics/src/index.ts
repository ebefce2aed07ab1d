export * from './boundaries';
export * from './count-pairs';
export * from './labels';
export * from './objects';
export * from './proposals';
export * from './statistics';
export * from './superpixels';
export * from './truth';
