export * from './start-studio';
