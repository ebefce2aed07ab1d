import * as z from 'zod';

export const SVR_OPTIONS = z.strictObject({
  proposals: z
    .int()
    .min(0)
    .max(100_000)
    .default(300)
    .describe("How many of each frame's best proposals it trains on, beside the true objects."),
  cost: z
    .number()
    .min(1e-4)
    .max(1000)
    .default(0.08)
    .describe('C: the weight of the errors against that of the regulariser, for features of length 1.'),
  epsilon: z.number().min(0).max(0.5).default(0.25).describe('Errors in overlap up to this cost nothing.'),
  balance: z
    .number()
    .min(0)
    .max(1)
    .default(0.8)
    .describe("Errors on a class's own objects weigh (commonest class's regions / its regions) to this power."),
  epochs: z.int().min(1).max(1000).default(6).describe('Passes over the training frames.'),
});

export type SvrOptions = z.output<typeof SVR_OPTIONS>;
