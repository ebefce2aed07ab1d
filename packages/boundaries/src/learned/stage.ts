import { defineStage, type Tensors } from '@depthcut/core';
import { treeOptionSchemas, type BoostedTrees } from '@depthcut/learn';
import * as z from 'zod';
import { borderTruth, packSample } from './border-sample';
import { BORDER_NEEDS, measureBorders } from './borders';
import { runCascade } from './cascade';
import { fitCascade } from './fit-cascade';

/** A level's tensors are named `<level>.<name>`. */
function packCascade(cascade: readonly BoostedTrees[]): Tensors {
  return Object.fromEntries(
    cascade.flatMap((trees, level) => Object.entries(trees).map(([name, tensor]) => [`${level}.${name}`, tensor])),
  );
}

function unpackCascade(weights: Tensors): BoostedTrees[] {
  const cascade: Tensors[] = [];
  for (const [key, tensor] of Object.entries(weights)) {
    const [level, name] = key.split('.');
    (cascade[Number(level)] ??= {})[name] = tensor;
  }
  return cascade as BoostedTrees[];
}

const options = z.strictObject({
  levels: z
    .number()
    .int()
    .min(1)
    .max(8)
    .default(3)
    .describe('How often borders are judged: between superpixels, then between ever larger unions of them.'),
  ...treeOptionSchemas({ trees: 150, depth: 6, rate: 0.15 }),
});

export const learned = defineStage({
  kind: 'boundaryDetector',
  id: 'learned',
  version: 1,
  description: 'Boosted trees that tell whether two superpixels lie on different objects.',
  needs: BORDER_NEEDS,
  options,
  learning: {
    usesClasses: false,
    needs: ['targets'],
    options: Object.keys(options.shape),
    maxFrames: 200,
    collect: (inputs) => packSample(measureBorders(inputs), borderTruth(inputs.superpixels.edges, inputs.targets)),
    fit: (samples, context) => packCascade(fitCascade(samples, context)),
  },
  create(_, { weights }) {
    const cascade = unpackCascade(weights);
    return (inputs) => ({ strength: runCascade({ borders: measureBorders(inputs) }, cascade) });
  },
});
