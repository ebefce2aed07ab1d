import * as z from 'zod';

export const dinov2Options = z.strictObject({
  size: z
    .enum(['small', 'base'])
    .default('small')
    .describe('`small` has 384 channels, in a download of 88 MB. `base` has 768, in 346 MB.'),
  side: z
    .int()
    .min(14)
    .max(1024)
    .default(448)
    .describe(
      "The input's longer side in pixels, rounded to whole patches of 14. The shorter follows the view's shape.",
    ),
  blocks: z
    .array(z.int().min(1).max(12))
    .min(1)
    .max(12)
    .default([9, 12])
    .describe('The blocks whose outputs are given, side by side in this order, each after the last norm.'),
  precision: z
    .literal([8, 32])
    .default(8)
    .describe("Bits in the matrix products. 32 gives the publisher's features exactly, and is slower."),
});

export type Dinov2Options = z.output<typeof dinov2Options>;
