import { createRandom, type Augment, type EdgeWeight, type MaskedFeatures, type Size } from '@depthcut/core/internal';
import type { Trial } from './trial';

/** All that a stage gives for a frame, as data: a result that is or holds a function is put to work. */
export async function observe({ node, labelled, run }: Trial): Promise<unknown> {
  const result = await run.result(node);
  const { kind } = node.stage;
  if (kind === 'edgeWeight') return weighRuns(result as EdgeWeight, labelled.frame);
  if (kind === 'augmenter') return [1, 2].map((copy) => (result as Augment)(labelled, copy, createRandom(copy)));
  if ((kind === 'descriptor' || kind === 'reducer') && 'describe' in (result as object)) {
    const { count } = await run.get('regions');
    return Array.from({ length: count }, (_, region) => (result as MaskedFeatures).describe(region));
  }
  return result;
}

/** The weights of all pairs of neighbours, from colour distances of 0 to 255. */
function weighRuns(weight: EdgeWeight, { width, height }: Size): Float32Array[] {
  const steps = [1, width - 1, width, width + 1].filter((step) => step < width * height);
  return steps.map((step) => {
    const weights = Float32Array.from({ length: width * height - step }, (_, pair) => pair % 256);
    weight.weigh(0, step, weights);
    return weights;
  });
}
