import type { Matrix } from '@depthcut/core';
import { putMatrix, zeroMatrix, type Address, type Arena, type ArenaMatrix } from '@depthcut/kernels/internal';
import { kernels } from '../kernels';

/** Values in the arena that an optimiser changes, and the gradient that backward passes add up for them. */
export interface Parameter extends ArenaMatrix {
  readonly gradient: ArenaMatrix;
}

/** A parameter with the running means of its gradient and of that gradient's square. */
export interface AdamEntry {
  readonly parameter: Parameter;
  readonly decay: number;
  readonly means: Address;
  readonly squares: Address;
}

const MEAN_KEEP = 0.9;
const SQUARE_KEEP = 0.999;
const EPSILON = 1e-8;

/** Applies the gradient of step number `step`, from 1, and clears it. */
export function adamStep({ parameter, decay, means, squares }: AdamEntry, rate: number, step: number): void {
  const { address, gradient, rows, columns } = parameter;
  const spread = Math.sqrt(1 - SQUARE_KEEP ** step);
  const stride = (rate * spread) / (1 - MEAN_KEEP ** step);
  kernels().adamStep(
    address,
    gradient.address,
    means,
    squares,
    rows * columns,
    MEAN_KEEP,
    SQUARE_KEEP,
    stride,
    EPSILON * spread,
    1 - rate * decay,
  );
}

/** Adam with decoupled weight decay (Loshchilov and Hutter, 2019). It lives as long as its arena scope. */
export class AdamW {
  private readonly entries: AdamEntry[] = [];
  private steps = 0;

  constructor(private readonly arena: Arena) {}

  add(initial: Matrix, decay: number): Parameter {
    const { arena } = this;
    const parameter = { ...putMatrix(arena, initial), gradient: zeroMatrix(arena, initial.rows, initial.columns) };
    const { length } = initial.values;
    this.entries.push({ parameter, decay, means: arena.zeros(length), squares: arena.zeros(length) });
    return parameter;
  }

  /** Applies the gradients and clears them. */
  step(rate: number): void {
    this.steps++;
    for (const entry of this.entries) adamStep(entry, rate, this.steps);
  }
}

const WARM_UP = 0.15;

/** The share of the peak rate at `progress` (0 to 1): a linear rise, then half a cosine down to zero. */
export function oneCycle(progress: number): number {
  if (progress < WARM_UP) return progress / WARM_UP;
  return (1 + Math.cos((Math.PI * (progress - WARM_UP)) / (1 - WARM_UP))) / 2;
}
