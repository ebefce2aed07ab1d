import * as z from 'zod';

const power = z.number().min(0).max(1);

export const HEAD_OPTIONS = z.strictObject({
  epochs: z.int().min(1).max(10_000).default(8).describe('Passes over the frames and their altered copies.'),
  rate: z.number().positive().max(1).default(0.01).describe("AdamW's peak learning rate."),
  decay: z.number().min(0).max(10).default(0.05).describe("AdamW's weight decay."),
  balance: power.default(0.25).describe('A class counts by its share of the pixels to this negative power.'),
  fewBalance: power.default(1).describe('What `balance` moves towards with under 200 frames and copies.'),
  penalty: z
    .number()
    .min(0)
    .max(10)
    .default(0)
    .describe('The cost of the squared distance of the weights from where they start. Wide features need it.'),
});

export type HeadOptions = z.output<typeof HEAD_OPTIONS>;
