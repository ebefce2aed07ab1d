// Products of bytes. One step for all of a layer's inputs is quickest, but a few huge values would then leave no
// precision for the rest. Each kind of input has its own kind of outlier, and its own cure.
import type { Arithmetic, Linear } from './arithmetic';
import type { GraphBuilder, Value } from './builder';
import { inverseHadamard, quantiseWeights } from './quantise';

const PRODUCT = 'com.microsoft.MatMulIntegerToFloat';
/** Channels that are mixed with each other. */
const RUN = 32;
const LEAST_GELU = -0.17;
/** The byte that stands for 0 after GELU. */
const GELU_ZERO = 24;
/** Any two of them add up to 128 at most; see `quantiseWeights`. */
const LARGEST_KEY = 64;

export function byteArithmetic(graph: GraphBuilder): Arithmetic {
  const mixer = graph.constant(inverseHadamard(RUN), [RUN, RUN]);

  function constantsOf({ weights, bias, gain }: Linear, run?: number): [bytes: Value, steps: Value, bias: Value] {
    const { bytes, steps } = quantiseWeights(weights, run);
    const gained = (values: Float32Array): Value =>
      graph.constant(gain ? values.map((value, output) => value * gain[output]) : values);
    return [graph.constant(bytes, [weights.columns, weights.rows]), gained(steps), bias ? gained(bias) : ''];
  }

  function withOneStep(tokens: Value, layers: readonly Linear[], run?: number): Value[] {
    const [bytes, step, zero] = graph.applyForMany(3, 'DynamicQuantizeLinear', [tokens]);
    return layers.map((layer) => {
      const [weights, steps, bias] = constantsOf(layer, run);
      return graph.apply(PRODUCT, [bytes, weights, step, steps, zero, '', bias]);
    });
  }

  return {
    // A few channels are large in every token. Mixing spreads each over its neighbours, as in QuaRot.
    afterNorm(tokens, layers) {
      const runs = graph.apply('MatMul', [graph.apply('Reshape', [tokens, graph.integers(-1, RUN)]), mixer]);
      return withOneStep(graph.apply('Reshape', [runs, graph.integers(-1, layers[0].weights.columns)]), layers, RUN);
    },

    afterAttention: (tokens, layer) => withOneStep(tokens, [layer])[0],

    // A few tokens are fifty times as large as the others, so each token has its own step.
    afterGelu(tokens, layer) {
      const largest = graph.apply('ReduceMax', [tokens], { axes: [1], keepdims: 0 });
      const fitting = graph.apply('Div', [largest, graph.scalar(255 - GELU_ZERO)]);
      const tokenSteps = graph.apply('Max', [fitting, graph.scalar(-LEAST_GELU / GELU_ZERO)]);
      const zero = graph.constant(Uint8Array.of(GELU_ZERO), []);
      const zeros = graph.apply('Expand', [zero, graph.apply('Shape', [tokenSteps])]);
      const bytes = graph.apply('QuantizeLinear', [tokens, tokenSteps, zeros], { axis: 0 });
      const [weights, steps, bias] = constantsOf(layer);
      const product = graph.apply(PRODUCT, [bytes, weights, graph.scalar(1), steps, zero]);
      const scaled = graph.apply('Mul', [product, graph.apply('Unsqueeze', [tokenSteps, graph.integers(1)])]);
      return bias ? graph.apply('Add', [scaled, bias]) : scaled;
    },

    // Each head has its own step. They are found together, since every operator adds to the time of the set-up.
    likenesses(queries, keys, { count, width }) {
      const byHead = graph.apply('Reshape', [graph.apply('Transpose', [keys]), graph.integers(count, -1)]);
      const largest = graph.apply('ReduceMax', [graph.apply('Abs', [byHead])], { axes: [1], keepdims: 0 });
      const steps = graph.apply('Div', [largest, graph.scalar(LARGEST_KEY)]);
      const bytes = graph.apply('QuantizeLinear', [byHead, steps, graph.constant(new Int8Array(count))], { axis: 0 });
      const headKeys = graph.split(graph.apply('Reshape', [bytes, graph.integers(count * width, -1)]), count, 0);
      const headSteps = graph.split(graph.apply('Mul', [steps, graph.scalar(width ** -0.5)]), count, 0);
      return graph
        .split(queries, count, 1)
        .map((query, head) =>
          graph.apply('com.microsoft.DynamicQuantizeMatMul', [query, headKeys[head], headSteps[head]]),
        );
    },
  };
}
