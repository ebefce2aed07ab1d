import { defineStage, type Products } from '@depthcut/core';
import { bestOverlaps, fitTrees, predictTrees, selectTreeSample, treeOptionSchemas } from '@depthcut/learn';
import * as z from 'zod';
import { PROMISE_POWER, rankRegions } from './rank';
import { describeRegions, type DescribedRegions } from './region-features';

const NEEDS = ['pool', 'superpixels', 'boundaries', 'view', 'depth', 'normals', 'roomPoints'] as const;

/** Regions of each training frame that the trees learn from. */
const ROWS_PER_FRAME = 2000;

function describePool(inputs: Pick<Products, (typeof NEEDS)[number]>, usesDepth: boolean): DescribedRegions {
  const { pool, superpixels, boundaries, view, depth, normals, roomPoints } = inputs;
  const geometry = usesDepth ? { z: depth.z, normals: normals.fine, roomPoints } : undefined;
  return describeRegions(pool, { superpixels, strength: boundaries.strength, lab: view.lab, geometry });
}

export const objectness = defineStage({
  kind: 'ranker',
  id: 'objectness',
  version: 2,
  description: "Boosted trees that predict a region's overlap with an object of any class, with diversification.",
  needs: NEEDS,
  options: z.strictObject({
    top: z.number().int().min(1).max(10_000).default(300).describe('The number of proposals to keep.'),
    useDepth: z.boolean().default(true).describe('Whether the features include geometry.'),
    ...treeOptionSchemas({ trees: 200, depth: 6, rate: 0.12 }),
  }),
  learning: {
    usesClasses: false,
    needs: ['targets'],
    options: ['useDepth', 'trees', 'depth', 'rate'],
    maxFrames: 200,
    collect(inputs, { options, random }) {
      const { features } = describePool(inputs, options.useDepth);
      const overlaps = bestOverlaps(inputs.pool, inputs.targets).map((overlap) => overlap ** PROMISE_POWER);
      return selectTreeSample(
        features,
        overlaps,
        overlaps.map(() => 1),
        random.sample(features.rows, ROWS_PER_FRAME),
      );
    },
    fit: (samples, { options, random, progress }) =>
      fitTrees(samples, { ...options, loss: 'logistic', random, progress }),
  },
  create:
    ({ top, useDepth }, { weights }) =>
    (inputs) => {
      const described = describePool(inputs, useDepth);
      return rankRegions(described, predictTrees(weights, described.features), inputs.superpixels.sizes, top);
    },
});
