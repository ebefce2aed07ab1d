import type { ExtendContext } from '@depthcut/core/internal';
import { columnsOfSameName, widenOutputs } from '@depthcut/learn/internal';
import { layersOf, storeLayers, type MlpWeights } from './network';

/**
 * The earlier net under the new class list, silent on the new classes: trained on a few frames it would forget the
 * rest. The dense scores speak for them, and each is taken to be as common as a middling class.
 */
export function extendMlp({ classes, previous }: ExtendContext<unknown, MlpWeights>): MlpWeights {
  const sources = columnsOfSameName(classes, previous.classes);
  const [first, second, output] = layersOf(previous.weights);
  const { priors } = previous.weights;
  const known = priors.filter((share) => share > 0).sort();
  return {
    ...previous.weights,
    ...storeLayers([first, second, widenOutputs(output, [...sources, previous.classes.length])]),
    priors: Float32Array.from(sources, (source) => priors[source] || known[known.length >> 1]),
  };
}
