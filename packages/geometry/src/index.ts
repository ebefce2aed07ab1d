import { definePlugin } from '@depthcut/core/internal';
import { simulateStage } from './simulate/stage';
import { sceneStages } from './stages';

export { createDepth, fillHoles } from './fill-holes';
export { estimateUp } from './gravity';
export { encodeHha } from './hha';
export { estimateNormals } from './normals';
export { backProject, toRoom } from './points';
export { registerDepth } from './register-depth';
export { planeToFrame, resampleColor, resampleDepth, resampleLabels, resamplePlane, resizeCamera } from './resample';
export { estimateRoom } from './room';
export { addHoles } from './simulate/holes';
export { reframe } from './simulate/reframe';
export { resizeLabelledFrame } from './simulate/resize';
export { addDepthNoise, changeExposure, coarsenDepth } from './simulate/sensor';
export { createAugment } from './simulate/stage';
export { turnImage, vectorToFrame } from './turn';
export { uprightBox } from './upright-box';
export { createDetail, createView } from './view';

export default definePlugin('@depthcut/geometry', [...sceneStages, simulateStage]);
