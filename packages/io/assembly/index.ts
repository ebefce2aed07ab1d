export { scaleDepth } from './depth';
export { outlineIds, tintByLabel } from './overlay';
export { filterRows } from './png-rows';
