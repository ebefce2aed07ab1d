export * from './python';
export * from './requirements';
export * from './temporary-folder';
