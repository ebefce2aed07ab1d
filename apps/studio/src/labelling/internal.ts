export * from './accept';
export * from './annotation';
export * from './brush';
export * from './choices';
export * from './class-table';
