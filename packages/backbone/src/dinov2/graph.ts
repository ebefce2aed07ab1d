// DINOv2's vision transformer (Oquab et al. 2023) as an ONNX graph.
import { floatArithmetic, type Arithmetic } from '../graph/arithmetic';
import { GraphBuilder, type BuiltGraph, type Value } from '../graph/builder';
import { byteArithmetic } from '../graph/byte-arithmetic';
import type { Dinov2Options } from './options';
import { PATCH } from './patch-grid';
import type { Block, Dinov2Weights, Norm } from './weights';

const HEAD_WIDTH = 64;
const NORM_EPSILON = 1e-6;
const ARITHMETIC = { 8: byteArithmetic, 32: floatArithmetic };

function normalise(graph: GraphBuilder, tokens: Value, { gain, bias }: Norm): Value {
  const inputs = [tokens, graph.constant(gain), graph.constant(bias)];
  return graph.apply('LayerNormalization', inputs, { epsilon: { float: NORM_EPSILON } });
}

/** The class token, then a row per patch. */
function embed(graph: GraphBuilder, { width, patches, classToken }: Dinov2Weights): Value {
  const image = graph.input('image', [1, 3, 'height', 'width']);
  const filters = graph.constant(patches.weights.values, [width, 3, PATCH, PATCH]);
  const planes = graph.apply('Conv', [image, filters, graph.constant(patches.bias)], { strides: [PATCH, PATCH] });
  const rows = graph.apply('Transpose', [graph.apply('Reshape', [planes, graph.integers(width, -1)])]);
  const placed = graph.apply('Add', [rows, graph.input('positions', ['patches', width])]);
  return graph.apply('Concat', [graph.constant(classToken, [1, width]), placed], { axis: 0 });
}

/** A head at a time, so that its scores stay in the processor's cache. */
function attend(graph: GraphBuilder, arithmetic: Arithmetic, tokens: Value, block: Block): Value {
  const heads = { count: block.query.weights.rows / HEAD_WIDTH, width: HEAD_WIDTH };
  const normalised = normalise(graph, tokens, block.attentionNorm);
  const [queries, keys, values] = arithmetic.afterNorm(normalised, [block.query, block.key, block.value]);
  const headValues = graph.split(values, heads.count, 1);
  const results = arithmetic
    .likenesses(queries, keys, heads)
    .map((scores, head) => graph.apply('MatMul', [graph.apply('Softmax', [scores]), headValues[head]]));
  return arithmetic.afterAttention(graph.apply('Concat', results, { axis: 1 }), block.output);
}

function feedForward(graph: GraphBuilder, arithmetic: Arithmetic, tokens: Value, block: Block): Value {
  const [wide] = arithmetic.afterNorm(normalise(graph, tokens, block.mlpNorm), [block.widen]);
  return arithmetic.afterGelu(graph.apply('com.microsoft.Gelu', [wide]), block.narrow);
}

/** It takes `image` and `positions`, and gives `tokens`: the class token and then the patches, the blocks side by side. */
export function buildGraph(
  weights: Dinov2Weights,
  { blocks, precision }: Pick<Dinov2Options, 'blocks' | 'precision'>,
): BuiltGraph {
  const graph = new GraphBuilder();
  const arithmetic = ARITHMETIC[precision](graph);
  const after = [embed(graph, weights)];
  for (let number = 1; number <= Math.max(...blocks); number++) {
    const [tokens, block] = [after[number - 1], weights.block(number)];
    const attended = graph.apply('Add', [tokens, attend(graph, arithmetic, tokens, block)]);
    after.push(graph.apply('Add', [attended, feedForward(graph, arithmetic, attended, block)]));
  }
  const given = blocks.map((number) => normalise(graph, after[number], weights.lastNorm));
  return graph.build({ tokens: graph.apply('Concat', given, { axis: 1 }) });
}
