import { defineStage, InputError, type Products } from '@depthcut/core';
import {
  bestOverlaps,
  fitTrees,
  predictTrees,
  selectTreeSample,
  treeOptionSchemas,
  type BoostedTrees,
} from '@depthcut/learn/internal';
import * as z from 'zod';
import { PROMISE_POWER, rankRegions } from './rank';
import { describeRegions, type DescribedRegions } from './region-features';
import type { RankerScene } from './tables';

const NEEDS = ['pool', 'superpixels', 'boundaries', 'view'] as const;
const GEOMETRY = ['depth', 'normals', 'roomPoints'] as const;

type Inputs = Pick<Products, (typeof NEEDS)[number]> & Partial<Pick<Products, (typeof GEOMETRY)[number]>>;

/** Regions of each training frame that the trees learn from. */
const ROWS_PER_FRAME = 2000;

function geometryOf({ depth, normals, roomPoints }: Inputs): RankerScene['geometry'] {
  if (depth && normals && roomPoints) return { z: depth.z, normals: normals.fine, roomPoints };
  throw new InputError(
    'The frame has no depth, which the ranker "objectness" needs unless it is trained with useDepth off.',
  );
}

function describePool(inputs: Inputs, useDepth: boolean): DescribedRegions {
  const { pool, superpixels, boundaries, view } = inputs;
  const geometry = useDepth ? geometryOf(inputs) : undefined;
  return describeRegions(pool, { superpixels, strength: boundaries.strength, lab: view.lab, geometry });
}

export const objectness = defineStage({
  kind: 'ranker',
  id: 'objectness',
  version: 2,
  description: "Boosted trees that predict a region's overlap with an object of any class, with diversification.",
  needs: NEEDS,
  optional: GEOMETRY,
  options: z.strictObject({
    top: z.number().int().min(1).default(300).describe('The number of proposals to keep.'),
    useDepth: z.boolean().default(true).describe('Whether the features include geometry.'),
    ...treeOptionSchemas({ trees: 200, depth: 6, rate: 0.12 }),
  }),
  cached: true,
  learning: {
    usesClasses: false,
    needs: ['targets'],
    options: ['useDepth', 'trees', 'depth', 'rate'],
    sampleOptions: ['useDepth'],
    maxFrames: 200,
    collect(inputs, { options, random }) {
      const { features } = describePool(inputs, options.useDepth);
      const promise = bestOverlaps(inputs.pool, inputs.targets).map((overlap) => overlap ** PROMISE_POWER);
      const weights = new Float32Array(features.rows).fill(1);
      return selectTreeSample(features, promise, weights, random.sample(features.rows, ROWS_PER_FRAME));
    },
    fit: (samples, { options, random, progress }): BoostedTrees =>
      fitTrees(samples, { ...options, loss: 'logistic', random, progress }),
  },
  create:
    ({ top, useDepth }, { weights }) =>
    (inputs) => {
      const described = describePool(inputs, useDepth);
      return rankRegions(described, predictTrees(weights, described.features), inputs.superpixels.sizes, top);
    },
});
