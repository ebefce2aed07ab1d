import type { Matrix } from '@depthcut/core/internal';
import { withArena } from '@depthcut/kernels';
import { kernels } from '../kernels';

export interface QuantisedWeights {
  /** A row per input. */
  readonly bytes: Int8Array;
  /** What 1 stands for, in each output. */
  readonly steps: Float32Array;
}

/**
 * Weights with a row per output, as bytes. Each `run` of inputs is first multiplied by the Hadamard matrix of that size.
 *
 * Without VNNI, x86 adds the products of inputs 2i and 2i + 1 in 16 bits, and saturates. So no such pair of weights adds
 * up to more than 128, since 128 · 255 fits. That keeps more precision than holding each weight to 7 bits.
 */
export function quantiseWeights({ rows: outputs, columns: inputs, values }: Matrix, run = 1): QuantisedWeights {
  return withArena((arena) => {
    const [bytes, steps] = [arena.allocate(values.length, 1), arena.allocate(outputs)];
    kernels().quantiseWeights(arena.put(values), outputs, inputs, run, arena.allocate(4 * inputs), bytes, steps);
    return { bytes: arena.take(Int8Array, bytes, values.length), steps: arena.take(Float32Array, steps, outputs) };
  });
}

/** Undoes, on the side of the inputs, what `quantiseWeights` does to each run: the Hadamard matrix's inverse. */
export function inverseHadamard(run: number): Float32Array {
  const sign = (bits: number): number => (bits === 0 ? 1 : -sign(bits & (bits - 1)));
  return new Float32Array(run * run).map((_, index) => sign(Math.floor(index / run) & (index % run)) / run);
}
