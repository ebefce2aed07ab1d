export * from './configs';
export * from './load-config';
export * from './load-pipeline';
export * from './models';
export * from './plugins';
