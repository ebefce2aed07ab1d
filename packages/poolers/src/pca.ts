import {
  defineStage,
  joinArrays,
  selectRows,
  sumOf,
  type Features,
  type Matrix,
  type Random,
} from '@depthcut/core/internal';
import { fitPca, project, type Projection } from '@depthcut/learn/internal';
import * as z from 'zod';

type Sample = { readonly values: Float32Array; readonly columns: Int32Array };

/** Enough frames for steady axes; more would only lengthen training. */
const FRAMES = 96;
/** Regions that a masked descriptor is asked for in each frame. */
const MASKED_REGIONS = 16;

const schema = z.strictObject({
  size: z
    .int()
    .min(1)
    .max(16_384)
    .default(32)
    .describe('Dimensions to keep. Fewer are kept if the samples span fewer.'),
  samples: z.int().min(1).max(65_536).default(256).describe(`Vectors to learn from in each of up to ${FRAMES} frames.`),
});

function drawRows(matrix: Matrix, count: number, random: Random): Matrix {
  return selectRows(matrix, random.sample(matrix.rows, count));
}

function drawSamples(input: Features, regionCount: number, count: number, random: Random): Matrix {
  if (!('describe' in input)) return drawRows('vectors' in input ? input.vectors : input, count, random);
  const regions = [...random.sample(regionCount, Math.min(count, MASKED_REGIONS))];
  const parts = regions.map((region) => drawRows(input.describe(region), Math.floor(count / regions.length), random));
  const values = parts.map((part) => part.values);
  return { rows: sumOf(parts, ({ rows }) => rows), columns: input.columns, values: joinArrays(Float32Array, values) };
}

/** Features of any form, in the same form, with each vector projected. */
export function reduceFeatures(projection: Projection, input: Features): Features {
  if ('describe' in input) {
    return { columns: projection.offsets.length, describe: (region) => project(projection, input.describe(region)) };
  }
  return 'vectors' in input ? { ...input, vectors: project(projection, input.vectors) } : project(projection, input);
}

export const pca = defineStage({
  kind: 'reducer',
  id: 'pca',
  version: 1,
  description: 'Keeps the directions in which the vectors vary most, before pooling or after.',
  needs: [],
  options: schema,
  learning: {
    usesClasses: false,
    needs: ['regions'],
    options: ['size', 'samples'],
    sampleOptions: ['samples'],
    maxFrames: FRAMES,
    collect({ input, regions }, { options, random }): Sample {
      const { columns, values } = drawSamples(input, regions.count, options.samples, random);
      return { values, columns: Int32Array.of(columns) };
    },
    fit(samples, { options }): Projection {
      const get = (index: number): Matrix => {
        const { values, columns: widths } = samples.get(index);
        const [columns] = widths;
        return { rows: values.length / Math.max(columns, 1), columns, values };
      };
      return fitPca({ count: samples.count, get }, options.size);
    },
  },
  create:
    (_, { weights }) =>
    (inputs) =>
      reduceFeatures(weights, inputs.input),
});
