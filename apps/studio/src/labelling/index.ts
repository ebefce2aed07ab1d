export { acceptPrediction } from './accept';
export { applyPatches, paint } from './annotation';
