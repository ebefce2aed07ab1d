export * from './chromium';
export * from './python';
export * from './redis';
export * from './requirements';
export * from './temporary-folder';
