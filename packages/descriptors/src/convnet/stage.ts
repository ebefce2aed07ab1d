import { defineStage } from '@depthcut/core/internal';
import { asDense, gridOf, truthOnGrid } from './grid';
import { extendHead } from './head/extend';
import { fitHead } from './head/fit';
import { classifyCells, layersIn, type StoredLayer } from './head/layer';
import { HEAD_OPTIONS } from './head/options';
import { sampleCells, type CellSample } from './head/sample';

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
    fit: (samples, context): StoredLayer => fitHead(samples, context),
    extend: (samples, context): StoredLayer => extendHead(samples, context),
  },
  create:
    (_, { weights }) =>
    ({ backbone, view }) => {
      const features = asDense(backbone);
      const [scores, before] = classifyCells(layersIn(weights), features.vectors);
      return { ...features, evidence: { ...gridOf(features, view), scores, ...(before && { before }) } };
    },
});
