import * as z from 'zod';

export const PYRAMID_OPTIONS = z.strictObject({
  width: z
    .int()
    .min(8)
    .max(512)
    .multipleOf(8)
    .default(96)
    .describe('Channels at the coarsest level. The net gives three quarters as many.'),
  epochs: z.number().positive().max(10_000).default(40).describe('Passes over the frames and their altered copies.'),
  rate: z.number().positive().max(1).default(0.008).describe('The peak learning rate.'),
  decay: z.number().min(0).max(10).default(0.25).describe('Weight decay.'),
  shards: z
    .int()
    .min(1)
    .max(64)
    .default(2)
    .describe('Groups of four crops in one step. Each can run on its own thread.'),
  jitter: z
    .number()
    .min(0)
    .max(4)
    .default(2)
    .describe("How much the levels of a crop's channels vary, and how often one is left out."),
  balance: z
    .number()
    .min(0)
    .max(1)
    .default(0.3)
    .describe('A class counts by its share of the pixels to this negative power.'),
});

export type PyramidOptions = z.output<typeof PYRAMID_OPTIONS>;
