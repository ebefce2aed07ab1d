export { rgbToLab, rgbToLuma } from './color';
export { fillAlongLines } from './fill-holes';
export { invert, normalsOfInverseDepth, smoothKeepingEdges } from './normals';
export { backProject, projectOnAxis } from './points';
export { resampleColor, resampleDepth, resamplePlane } from './resample';
export { smoothInLine } from './smooth-patch';
export { warpFrame } from './warp';
