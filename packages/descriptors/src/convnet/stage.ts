import { ConfigError, defineStage, type DenseFeatures, type Features } from '@depthcut/core/internal';
import { gridOf, truthOnGrid } from './grid';
import { classifyCells, fitHead, HEAD_OPTIONS, sampleCells, type CellSample, type HeadWeights } from './head';

function asDense(features: Features): DenseFeatures {
  if ('vectors' in features) return features;
  throw new ConfigError('The backbone of "convnet" must be a dense descriptor.');
}

export const convnet = defineStage({
  kind: 'descriptor',
  id: 'convnet',
  version: 1,
  description: "A backbone's features, and from them class scores for every cell, which join the regions' votes.",
  form: 'dense',
  needs: ['view'],
  parts: { backbone: { kind: 'descriptor', default: 'pyramid' } },
  options: HEAD_OPTIONS,
  learning: {
    usesClasses: true,
    needs: ['truth'],
    options: Object.keys(HEAD_OPTIONS.shape),
    sampleOptions: [],
    augmented: true,
    collect({ backbone, view, truth }, { classes, random }): CellSample {
      const features = asDense(backbone);
      const numbers = truthOnGrid(truth, view, gridOf(features, view), classes);
      return sampleCells(features.vectors, numbers, classes.length, random);
    },
    fit: (samples, context): HeadWeights => fitHead(samples, context),
  },
  create:
    (_, { weights }) =>
    ({ backbone, view }) => {
      const features = asDense(backbone);
      return { ...features, evidence: { ...gridOf(features, view), scores: classifyCells(weights, features.vectors) } };
    },
});
