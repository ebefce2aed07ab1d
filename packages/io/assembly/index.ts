export { scaleDepth } from './depth';
export { outlineIds, tintByLabel } from './overlay';
