import { defineStage } from '@depthcut/core/internal';
import { cellCentres } from '@depthcut/geometry/internal';
import { describeCells } from './describe';
import { fitDecoder, type DecoderWeights } from './fit';
import { readInput } from './input';
import { scaleGrid, SPLIT } from './network';
import { DECODER_OPTIONS } from './options';
import { takeSample, type PatchSample } from './sample';
import { runShard } from './shard';

export const decoderStage = defineStage({
  kind: 'descriptor',
  id: 'decoder',
  version: 1,
  description:
    "A small net that joins a pretrained backbone's patches with the channels, at twice their resolution. It also works with no depth.",
  form: 'dense',
  defaultPooler: 'average',
  needs: ['view'],
  optional: ['channels'],
  parts: { backbone: { kind: 'descriptor', default: 'dinov2' } },
  options: DECODER_OPTIONS,
  learning: {
    usesClasses: false,
    needs: ['truth'],
    options: Object.keys(DECODER_OPTIONS.shape).filter((name) => name !== 'passed'),
    sampleOptions: [],
    augmented: true,
    refitFrom: 500,
    collect: (inputs, { classes }): PatchSample => takeSample(readInput(inputs), inputs.truth, inputs.view, classes),
    fit: (samples, context): Promise<DecoderWeights> => fitDecoder(samples, context),
    work: runShard,
  },
  create:
    (options, { weights }) =>
    (inputs) => {
      const input = readInput(inputs);
      const grid = scaleGrid(input.grid, SPLIT);
      return {
        vectors: describeCells(weights, options, input),
        pixels: cellCentres(grid, inputs.view),
        grid,
        patches: true,
      };
    },
});
