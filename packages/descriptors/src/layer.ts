import type { Size } from '@depthcut/core/internal';
import { blurInto, type Address, type Arena } from '@depthcut/kernels/internal';
import { kernels } from './kernels';

export function halfSize({ width, height }: Size): Size {
  return { width: Math.ceil(width / 2), height: Math.ceil(height / 2) };
}

/** A plane in the arena, with SIMD arithmetic. Every operation makes a new layer, which lives as long as the arena. */
export class Layer implements Size {
  readonly arena: Arena;
  readonly address: Address;
  readonly width: number;
  readonly height: number;
  readonly count: number;

  constructor(arena: Arena, { width, height }: Size, address = arena.allocate(width * height)) {
    this.arena = arena;
    this.address = address;
    this.width = width;
    this.height = height;
    this.count = width * height;
  }

  static of(arena: Arena, values: Float32Array, size: Size): Layer {
    return new Layer(arena, size, arena.put(values));
  }

  /** this · factor + offset, held within the limits. */
  affine(factor: number, offset = 0, low = -Infinity, high = Infinity): Layer {
    return this.derive((target) => kernels().affine(this.address, factor, offset, low, high, target, this.count));
  }

  clamp(low: number, high: number): Layer {
    return this.affine(1, 0, low, high);
  }

  /** this + other · factor. */
  plus(other: Layer, factor = 1): Layer {
    return this.derive((target) => kernels().addScaled(this.address, other.address, factor, target, this.count));
  }

  minus(other: Layer): Layer {
    return this.plus(other, -1);
  }

  times(other: Layer): Layer {
    return this.derive((target) => kernels().product(this.address, other.address, target, this.count));
  }

  over(other: Layer): Layer {
    return this.derive((target) => kernels().quotient(this.address, other.address, target, this.count));
  }

  min(other: Layer): Layer {
    return this.derive((target) => kernels().minimum(this.address, other.address, target, this.count));
  }

  square(): Layer {
    return this.times(this);
  }

  abs(): Layer {
    return this.derive((target) => kernels().absolute(this.address, target, this.count));
  }

  /** Negative values count as 0. */
  sqrt(): Layer {
    return this.derive((target) => kernels().squareRoot(this.address, target, this.count));
  }

  /** ln(this + offset). */
  log(offset = 0): Layer {
    return this.derive((target) => kernels().logarithm(this.address, offset, target, this.count));
  }

  /** exp(this · factor). */
  exp(factor: number): Layer {
    return this.derive((target) => kernels().exponential(this.address, factor, target, this.count));
  }

  /** tanh(this · factor). */
  tanh(factor: number): Layer {
    return this.derive((target) => kernels().hyperbolicTangent(this.address, factor, target, this.count));
  }

  mean(): number {
    return kernels().total(this.address, this.count) / this.count;
  }

  blur(sigma: number): Layer {
    return this.derive((target) => blurInto(this.address, target, this, sigma));
  }

  /** The value `rows` further down. */
  below(rows: number): Layer {
    return this.derive((target) => kernels().shiftRows(this.address, this.width, this.height, rows, target));
  }

  columnMaxima(): Layer {
    return this.derive((target) => kernels().columnMaxima(this.address, this.width, this.height, target));
  }

  /** Every second pixel of every second row. */
  decimate(): Layer {
    return this.derive((target) => kernels().decimate(this.address, this.width, this.height, target), halfSize(this));
  }

  /** The mean of each 2×2 block. */
  halve(): Layer {
    return this.derive((target) => kernels().halve(this.address, this.width, this.height, target), halfSize(this));
  }

  /** Right neighbour less left, and lower neighbour less upper. */
  differences(): [across: Layer, down: Layer] {
    const across = new Layer(this.arena, this);
    const down = new Layer(this.arena, this);
    kernels().differences(this.address, this.width, this.height, across.address, down.address);
    return [across, down];
  }

  private derive(fill: (target: Address) => void, size: Size = this): Layer {
    const result = new Layer(this.arena, size);
    fill(result.address);
    return result;
  }
}

export function sumLayers(layers: readonly Layer[]): Layer {
  return layers.reduce((sum, layer) => sum.plus(layer));
}

/** The Euclidean length of the vectors whose parts are in `layers`. */
export function length(layers: readonly Layer[]): Layer {
  return sumLayers(layers.map((layer) => layer.square())).sqrt();
}

export function dot([x, y, z]: readonly Layer[], direction: readonly number[]): Layer {
  return x.affine(direction[0]).plus(y, direction[1]).plus(z, direction[2]);
}
