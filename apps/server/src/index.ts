export type { Limits } from './limits';
export * from './service';
export type * from './settings';
