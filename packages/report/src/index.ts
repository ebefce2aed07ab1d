export * from './format';
export * from './page';
