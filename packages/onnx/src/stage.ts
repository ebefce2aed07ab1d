import { defineStage } from '@depthcut/core';
import { openBackbone, type Backbone } from './backbone';
import { readGraph } from './node/runtime';
import { onnxOptions } from './options';

export const onnxStage = defineStage({
  kind: 'descriptor',
  form: 'dense',
  id: 'onnx',
  version: 1,
  description: 'The feature map of a pretrained image backbone, from an ONNX file.',
  needs: ['frame', 'view'],
  options: onnxOptions,
  // Nothing is learned. The graph is the stage's weights, so that the model file holds it, workers are handed it, and
  // a changed file can never meet a regressor or a cache that was made with the old one.
  learning: {
    usesClasses: false,
    needs: [],
    options: ['file'],
    maxFrames: 1,
    collect: () => ({}),
    async fit(_, { options }): Promise<{ graph: Uint8Array }> {
      const graph = await readGraph(options.file);
      await openBackbone(graph, options);
      return { graph };
    },
  },
  create(options, { weights }) {
    let backbone: Promise<Backbone> | undefined;
    return async (inputs) => (await (backbone ??= openBackbone(weights.graph, options)))(inputs);
  },
});
