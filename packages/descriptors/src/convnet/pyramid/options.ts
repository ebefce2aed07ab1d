import * as z from 'zod';
import { trainingOptions } from '../train-net';

export const PYRAMID_OPTIONS = z.strictObject({
  width: z
    .int()
    .min(8)
    .max(512)
    .multipleOf(8)
    .default(96)
    .describe('Channels at the coarsest level. The net gives three quarters as many.'),
  ...trainingOptions({ epochs: 40, rate: 0.008, balance: 0.3 }),
});

export type PyramidOptions = z.output<typeof PYRAMID_OPTIONS>;
