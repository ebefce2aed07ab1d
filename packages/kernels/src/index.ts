export { withArena, type Address, type Arena } from './arena';
export * from './arena-matrix';
export * from './blur';
export * from './load';
export * from './multiply';
export * from './row-lists';
export * from './lane-matrices';
export * from './eigen';
export * from './vectors';
