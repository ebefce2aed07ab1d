export * from './service';
export type * from './settings';
