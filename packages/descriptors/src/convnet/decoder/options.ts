import * as z from 'zod';
import { trainingOptions } from '../train-net';

const share = z.number().min(0).max(0.9);

export const DECODER_OPTIONS = z.strictObject({
  width: z
    .int()
    .min(16)
    .max(1024)
    .multipleOf(16)
    .default(128)
    .describe('Channels at the level of the patches. The net gives half as many.'),
  passed: z
    .int()
    .min(0)
    .default(384)
    .describe(
      "How many of the backbone's last channels are passed on beside the net's, for classes that it never met.",
    ),
  ...trainingOptions({ epochs: 4, rate: 0.004, balance: 0.1 }),
  dropout: share.default(0.1).describe("The share of the backbone's channels that is left out of each training frame."),
  colorOnly: share.default(0.25).describe('The share of training frames that are shown without their depth.'),
  overlapLoss: z
    .number()
    .min(0)
    .max(100)
    .default(2)
    .describe('How much mean IoU counts in training, against 1 for the cross-entropy.'),
});

export type DecoderOptions = z.output<typeof DECODER_OPTIONS>;
