import { IMAGENET } from '@depthcut/backbone/internal';
import * as z from 'zod';

const perChannel = (value: z.ZodNumber): z.ZodArray<z.ZodNumber> => z.array(value).length(3);

export const onnxOptions = z.strictObject({
  file: z
    .string()
    .min(1)
    .describe('The ONNX file, by its URL or its path from the working folder. A model records its hash.'),
  output: z.string().optional().describe("The graph's output that holds the feature map. By default its first."),
  side: z
    .int()
    .min(1)
    .max(4096)
    .default(448)
    .describe("The longer side, in pixels, of the backbone's input. A graph that fixes its input's size gets that."),
  patch: z
    .int()
    .min(1)
    .max(256)
    .default(14)
    .describe("A transformer's patch size. The input's sides are rounded to multiples of it."),
  mean: perChannel(z.number())
    .default(IMAGENET.mean)
    .describe("Subtracted from red, green and blue on a scale of 0 to 1. The default is ImageNet's."),
  deviation: perChannel(z.number().positive())
    .default(IMAGENET.deviation)
    .describe("What they are then divided by. The default is ImageNet's."),
  step: z.int().min(1).max(64).default(4).describe('View pixels between the points at which the map is sampled.'),
});

export type OnnxOptions = z.output<typeof onnxOptions>;
