export type { JobCode } from './protocol';
export { QueueExecutor } from './queue-executor';
export * from './queue-worker';
