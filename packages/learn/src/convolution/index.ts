export * from './cells';
export * from './pass';
export * from './training-pass';
