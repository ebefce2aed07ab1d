import type { Matrix } from '@depthcut/core/internal';
import type { GraphBuilder, Value } from './builder';

/** gain · (weights · x + bias). */
export interface Linear {
  /** A row per output. */
  readonly weights: Matrix;
  readonly bias?: Float32Array;
  readonly gain?: Float32Array;
}

/** A transformer's matrix products, in one precision. Each takes and gives a row per token. */
export interface Arithmetic {
  /** Layers that all read the same norm. */
  afterNorm(tokens: Value, layers: readonly Linear[]): Value[];
  afterAttention(tokens: Value, layer: Linear): Value;
  afterGelu(tokens: Value, layer: Linear): Value;
  /** For each head, queries · keysᵀ / √width. */
  likenesses(queries: Value, keys: Value, heads: { count: number; width: number }): Value[];
}

export function floatArithmetic(graph: GraphBuilder): Arithmetic {
  function apply(tokens: Value, { weights: { rows, columns, values }, bias, gain }: Linear): Value {
    const inputs = [tokens, graph.constant(values, [rows, columns]), bias ? graph.constant(bias) : ''];
    const result = graph.apply('Gemm', inputs, { transB: 1 });
    return gain ? graph.apply('Mul', [result, graph.constant(gain)]) : result;
  }

  return {
    afterNorm: (tokens, layers) => layers.map((layer) => apply(tokens, layer)),
    afterAttention: apply,
    afterGelu: apply,
    likenesses(queries, keys, { count, width }) {
      const [headKeys, alpha] = [graph.split(keys, count, 1), { float: width ** -0.5 }];
      return graph
        .split(queries, count, 1)
        .map((query, head) => graph.apply('Gemm', [query, headKeys[head]], { transB: 1, alpha }));
    },
  };
}
