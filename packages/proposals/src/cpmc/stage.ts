import { defineStage } from '@depthcut/core';
import { cpmcRegions } from './cpmc';
import { cpmcOptions } from './options';

export const cpmc = defineStage({
  kind: 'proposalGenerator',
  id: 'cpmc',
  version: 2,
  description: 'Constrained parametric min-cuts on the superpixel graph, from many seeds and windows.',
  needs: ['superpixels', 'boundaries', 'view'],
  options: cpmcOptions,
  create:
    (options) =>
    ({ superpixels, boundaries, view }) =>
      cpmcRegions(superpixels, boundaries.strength, view.rgb, options),
});
