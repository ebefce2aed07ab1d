import { defineStage } from '@depthcut/core';
import { extendMlp } from './extend';
import { fitMlp } from './fit';
import { predict, type MlpWeights } from './network';
import { MLP_OPTIONS } from './options';
import { takeSample, type RegionSample } from './sample';

export const mlpStage = defineStage({
  kind: 'regressor',
  id: 'mlp',
  version: 1,
  description:
    "A small net that predicts each region's classes and its overlap with an object, trained through the vote.",
  needs: ['features', 'regions'],
  options: MLP_OPTIONS,
  learning: {
    usesClasses: true,
    needs: ['superpixels', 'targets'],
    options: Object.keys(MLP_OPTIONS.shape),
    sampleOptions: [],
    augmented: true,
    collect: (inputs): RegionSample => takeSample(inputs),
    fit: (samples, context): MlpWeights => fitMlp(samples, context),
    extend: (_, context): MlpWeights => extendMlp(context),
  },
  create:
    (_, { weights }) =>
    ({ features, regions }) => ({ regions, ...predict(weights, features), priors: weights.priors }),
});
