export * from './requirements';
export * from './temporary-folder';
