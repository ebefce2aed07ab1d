// What the explorer's page shares with the writer. It runs in browsers too.
export * from './format';
export * from './page';
