import * as z from 'zod';

const perSide = z.number().int().min(0).max(64);
const lambda = z.number().min(1e-6).max(10);

const windows = z.strictObject({
  side: z.number().min(0.01).max(1).describe("As a share of the view's longer side."),
  perSide: perSide.describe('Windows along each side of the view.'),
  seeded: z.boolean().default(false).describe('Whether its centre is a seed with a colour model.'),
});

export const cpmcOptions = z.strictObject({
  sigma: z
    .number()
    .min(0.01)
    .max(10)
    .default(0.18)
    .describe('Parting two pixels costs exp(−boundary / sigma²) + floor, with the boundary from 0 to 1.'),
  floor: z.number().min(0).max(1).default(0.007).describe('What even the strongest boundary costs to cut.'),
  lambdas: z
    .tuple([lambda, lambda])
    .default([0.001, 0.15])
    .describe('The least and the greatest size of λ, the cost or reward of a foreground pixel.'),
  steps: z.number().int().min(2).max(100).default(8).describe('The values of λ on either side of 0, evenly in log.'),
  colorWeight: z.number().min(0).max(10).default(0.025).describe("A pixel's reward for having a seed's colour."),
  gridSeeds: perSide.default(0).describe('Square seeds along each side of the view, with no colour model.'),
  colorSeeds: perSide.default(0).describe('Seeds along each side that follow the boundaries, with a colour model.'),
  borders: z
    .boolean()
    .default(false)
    .describe("Whether to also cut with no seed, and sides of the view's border as background."),
  windows: z
    .array(windows)
    .max(16)
    .default([
      { side: 0.25, perSide: 6, seeded: false },
      { side: 0.6, perSide: 2, seeded: false },
    ])
    .describe('Grids of square windows, outside which all is background.'),
  minArea: z.number().min(0).max(1).default(0.001).describe('Smaller regions are dropped; a share of the view.'),
  maxCutRatio: z
    .number()
    .min(0)
    .max(2)
    .default(0.3)
    .describe('Regions whose outline costs more than this per pixel are dropped.'),
  maxOverlap: z
    .number()
    .min(0.5)
    .max(1)
    .default(0.95)
    .describe('Of regions with at least this IoU, only the one with the best cut is kept.'),
  maxRegions: z.number().int().min(1).max(10_000).default(1000).describe('This many with the best cuts are kept.'),
});

export type CpmcOptions = z.output<typeof cpmcOptions>;
