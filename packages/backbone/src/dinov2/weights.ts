import { decodeTensors, type Matrix } from '@depthcut/core/internal';
import type { Linear } from '../graph/arithmetic';

export interface Norm {
  readonly gain: Float32Array;
  readonly bias: Float32Array;
}

export interface Block {
  readonly attentionNorm: Norm;
  readonly query: Linear;
  readonly key: Linear;
  readonly value: Linear;
  readonly output: Linear;
  readonly mlpNorm: Norm;
  readonly widen: Linear;
  readonly narrow: Linear;
}

export interface Dinov2Weights {
  /** Channels in a token. */
  readonly width: number;
  readonly patches: Required<Omit<Linear, 'gain'>>;
  /** With its position added. */
  readonly classToken: Float32Array;
  /** A row for each cell of a square grid. */
  readonly positions: Matrix;
  readonly lastNorm: Norm;
  /** From 1. */
  block(number: number): Block;
}

/** Reads a safetensors file with the names of Python's `transformers`. The arrays are views of `file`. */
export function readWeights(file: Uint8Array): Dinov2Weights {
  const tensors = decodeTensors(file).tensors as Record<string, Float32Array>;
  const norm = (name: string): Norm => ({ gain: tensors[`${name}.weight`], bias: tensors[`${name}.bias`] });
  function linear(name: string): Dinov2Weights['patches'] {
    const [values, bias] = [tensors[`${name}.weight`], tensors[`${name}.bias`]];
    return { weights: { rows: bias.length, columns: values.length / bias.length, values }, bias };
  }

  const [classToken, positions] = [tensors['embeddings.cls_token'], tensors['embeddings.position_embeddings']];
  const width = classToken.length;
  return {
    width,
    patches: linear('embeddings.patch_embeddings.projection'),
    classToken: classToken.map((value, channel) => value + positions[channel]),
    positions: { rows: positions.length / width - 1, columns: width, values: positions.subarray(width) },
    lastNorm: norm('layernorm'),
    block(number) {
      const block = `encoder.layer.${number - 1}`;
      return {
        attentionNorm: norm(`${block}.norm1`),
        query: linear(`${block}.attention.attention.query`),
        // A key's bias raises all of a query's scores alike, which softmax undoes. Keys are smaller without it.
        key: { weights: linear(`${block}.attention.attention.key`).weights },
        value: linear(`${block}.attention.attention.value`),
        output: { ...linear(`${block}.attention.output.dense`), gain: tensors[`${block}.layer_scale1.lambda1`] },
        mlpNorm: norm(`${block}.norm2`),
        widen: linear(`${block}.mlp.fc1`),
        narrow: { ...linear(`${block}.mlp.fc2`), gain: tensors[`${block}.layer_scale2.lambda1`] },
      };
    },
  };
}
