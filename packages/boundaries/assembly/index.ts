export * from './contrast';
export * from './sides';
export { copyRows } from '../../kernels/assembly/region-sums';
export * from './gb';
