export * from './contract-tests';
