export * from './contrast';
export * from './sides';
