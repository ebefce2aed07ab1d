export * from './chromium';
export * from './python';
export * from './requirements';
export * from './temporary-folder';
