import { defineStage } from '@depthcut/core';
import { gbBoundaries, gbOptions } from './gb';

export const gb = defineStage({
  kind: 'boundaryDetector',
  id: 'gb',
  version: 1,
  description: 'Generalised boundaries on colour and on depth. It needs no training.',
  needs: ['superpixels', 'view'],
  optional: ['depth'],
  options: gbOptions,
  cached: true,
  create:
    (options) =>
    ({ superpixels, view, depth }) =>
      gbBoundaries(superpixels, view.lab, depth?.z, options),
});
