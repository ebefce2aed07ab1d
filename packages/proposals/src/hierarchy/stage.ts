import { defineStage } from '@depthcut/core';
import * as z from 'zod';
import { hierarchyRegions } from './tree-regions';

export const hierarchy = defineStage({
  kind: 'proposalGenerator',
  id: 'hierarchy',
  version: 2,
  description: 'The nodes of greedy merge trees, and unions of neighbouring nodes.',
  needs: ['superpixels', 'boundaries'],
  options: z.strictObject({
    sizePowers: z
      .array(z.number().min(0).max(2))
      .min(1)
      .max(16)
      .default([0.4])
      .describe("One tree for each. A merge costs its border's mean strength times the smaller size to this power."),
    finest: z
      .number()
      .int()
      .min(1)
      .max(10_000)
      .default(1500)
      .describe('Regions are taken from a tree once no more than this many are left.'),
    pairsAt: z
      .array(z.number().int().min(2).max(10_000))
      .max(16)
      .default([300, 150, 75, 36, 18])
      .describe('When this many regions are left, neighbours are also joined in pairs.'),
    pairShare: z.number().min(0).max(3).default(1.3).describe('The pairs to take there, per region.'),
  }),
  create:
    (options) =>
    ({ superpixels, boundaries }) =>
      hierarchyRegions(superpixels, boundaries.strength, options),
});
