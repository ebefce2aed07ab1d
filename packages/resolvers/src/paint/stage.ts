import { ConfigError, defineStage } from '@depthcut/core';
import * as z from 'zod';
import { toLabelling } from '../labelling';
import { findObjects } from '../vote/objects';
import { fillBare, paintRegions } from './paint';

export const paintStage = defineStage({
  kind: 'resolver',
  id: 'paint',
  version: 1,
  description: 'Paints the most confident regions, each in its best class, from the largest to the smallest.',
  needs: ['evidence', 'frame', 'view', 'superpixels', 'outlines'],
  optional: ['room'],
  options: z.strictObject({
    share: z
      .number()
      .min(0)
      .max(1)
      .default(2 / 3)
      .describe("The share of the regions that are kept: the paper's r."),
    minObject: z.number().min(0).max(1).default(0.001).describe('The share of the frame that an object must cover.'),
  }),
  create:
    (options, { classes }) =>
    ({ evidence: { regions }, superpixels, ...canvas }) => {
      if (!regions)
        throw new ConfigError('The resolver "paint" needs a regressor. For dense scores alone, use "vote".');
      const painting = paintRegions(regions, superpixels.sizes, options.share);
      fillBare(painting, superpixels.adjacency);
      const objects = findObjects({ ...painting, superpixels, classes, regions }, options.minObject);
      return toLabelling({ ...painting, objects }, canvas, classes);
    },
});
