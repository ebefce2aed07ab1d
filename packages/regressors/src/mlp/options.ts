import * as z from 'zod';

export const MLP_OPTIONS = z.object({
  hidden: z.int().min(4).max(4096).default(256).describe('The width of both hidden layers.'),
  epochs: z.int().min(1).max(10_000).default(12).describe('Passes over the frames and their altered copies.'),
  rate: z.number().positive().max(1).default(0.002).describe("AdamW's peak learning rate."),
  decay: z.number().min(0).max(10).default(0.3).describe("AdamW's weight decay."),
  dropout: z.number().min(0).max(0.9).default(0.2).describe("The share of each layer's inputs dropped in training."),
  batchFrames: z.int().min(1).max(64).default(5).describe('Frames in one step; fewer where there are few in all.'),
  batchRegions: z.int().min(1).max(2000).default(100).describe('Regions drawn from each frame in one step.'),
  balance: z
    .number()
    .min(0)
    .max(1)
    .default(0.25)
    .describe('A class counts by its share of the pixels to this negative power.'),
  warmStart: z
    .boolean()
    .default(true)
    .describe('Start from the weights of the `--from` model, unless the frames are unlike those that it saw.'),
});

export type MlpOptions = z.output<typeof MLP_OPTIONS>;
