export * from './cache/settings';
export * from './execution/executor';
export * from './execution/fit-workers';
export * from './execution/garbage';
export * from './execution/open-job';
export * from './runs/dataset-runs';
export * from './runs/export-frames';
export * from './runs/model-output';
export type { FrameRecord } from './runs/run-record';
