export * from './border';
export * from './camera';
export * from './fill-holes';
export * from './gravity';
export * from './hha';
export * from './lab';
export * from './lens';
export { estimateNormals } from './normals';
export * from './points';
export * from './quantile';
export * from './register-depth';
export {
  planeToFrame,
  resampleColor,
  resampleDepth,
  resampleLabels,
  resamplePlane,
  resizeCamera,
  sameSize,
} from './resample';
export * from './room';
export * from './simulate/holes';
export * from './simulate/reframe';
export * from './simulate/resize';
export * from './simulate/sensor';
export { createAugment, simulateOptions, type SimulateOptions } from './simulate/stage';
export * from './surface/own-surface';
export type { Mask } from './surface/patch';
export * from './triple';
export * from './turn';
export * from './upright-box';
export * from './view';
