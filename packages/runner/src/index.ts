export { createExecutor } from './execution/executor';
export { openJob } from './execution/open-job';
export { evaluateDataset, trainDataset } from './runs/dataset-runs';
export { exportFrames } from './runs/export-frames';
export { saveModel } from './runs/model-output';
export { BENCHMARKS, OPERATIONS, applyOperation, runTasks } from '@depthcut/engine/internal';
export { userCacheFolder } from '@depthcut/io/internal/node';
