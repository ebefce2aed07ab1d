import { defineStage } from '@depthcut/core';
import {
  fitTrees,
  predictTrees,
  selectTreeSample,
  treeOptionSchemas,
  type BoostedTrees,
} from '@depthcut/learn/internal';
import * as z from 'zod';
import { EDGE_NEEDS, edgeFeatures } from './edge-features';
import { edgeTruth } from './edge-truth';

/** Edges of each training frame that the trees learn from. */
const ROWS_PER_FRAME = 1500;

const options = z.strictObject(treeOptionSchemas({ trees: 300, depth: 6, rate: 0.1 }));

export const learned = defineStage({
  kind: 'boundaryDetector',
  id: 'learned',
  version: 2,
  description: 'Boosted trees that tell whether two superpixels lie on different objects.',
  needs: EDGE_NEEDS,
  options,
  cached: true,
  learning: {
    usesClasses: false,
    needs: ['targets'],
    options: Object.keys(options.shape),
    sampleOptions: [],
    maxFrames: 200,
    collect(inputs, { random }) {
      const { edges } = inputs.superpixels;
      const { known, parted } = edgeTruth(edges, inputs.targets);
      const weights = known.map((chance, edge) => chance * Math.sqrt(edges.length[edge]));
      const rows = random.sample(edges.count, edges.count).filter((edge) => known[edge] > 0);
      return selectTreeSample(edgeFeatures(inputs), parted, weights, rows.subarray(0, ROWS_PER_FRAME));
    },
    fit: (samples, { options, random, progress }): BoostedTrees =>
      fitTrees(samples, { ...options, loss: 'logistic', random, progress }),
  },
  create:
    (_, { weights }) =>
    (inputs) => ({ strength: predictTrees(weights, edgeFeatures(inputs)) }),
});
