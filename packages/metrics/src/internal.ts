export * from './boundaries';
export * from './confidence';
export * from './count-pairs';
export * from './labels';
export * from './objects';
export * from './proposals';
export * from './superpixels';
export * from './truth';
