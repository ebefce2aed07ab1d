import { once, type Random } from '@depthcut/core/internal';
import { takeMatrix, withArena, zeroMatrix, type Arena, type ArenaMatrix } from '@depthcut/kernels/internal';
import { backThroughRectifier, blend, randomDense } from '../net/layers';
import { backThroughNorm, columnMoments, normalisingScale, scaleAndRectify, type Norm } from './batch-norm';
import type { Links, Maps } from './cells';
import { addAlongLinks, backThroughConvolution, convolve } from './convolve';
import { Pass, type Convolution, type NetTensors } from './pass';

/** A normalised layer that joins an addend starts weak, so that a deep net first acts like a shallow one. */
const RESIDUAL_GAIN = 0.3;

/** Runs a net on a batch and remembers how to go back. Layers have `weights`, `gains` and `shifts`. */
export class TrainingPass extends Pass {
  /** Each normalised layer's `means` and `squares` in this batch. */
  readonly moments: NetTensors = {};
  private readonly slopes: NetTensors = {};
  private readonly gradients = new Map<Maps, ArenaMatrix>();
  private readonly made = new Set<Maps>();
  private readonly stepsBack: (() => void)[] = [];

  override convolve(layer: string, input: Maps, { outputs, ...window }: Convolution): Maps {
    const weights = this.weightsOf(layer, window.size ** 2 * input.columns, outputs);
    return this.record(convolve(this.arena, input, weights, window), (gradient) => {
      const parameter = { ...weights, gradient: zeroMatrix(this.arena, weights.rows, outputs) };
      const inputGradient = this.made.has(input) ? this.gradientOf(input) : undefined;
      backThroughConvolution(input, parameter, window, gradient, inputGradient);
      this.slopes[`${layer}.weights`] = takeMatrix(this.arena, parameter.gradient).values;
    });
  }

  override activate(layer: string, input: Maps, addend?: Maps): Maps {
    const norm = { gains: this.tensors[`${layer}.gains`], shifts: this.tensors[`${layer}.shifts`] };
    const moments = columnMoments(input);
    Object.assign(this.moments, named(layer, moments));
    const output = { ...input, address: this.arena.allocate(input.rows * input.columns) };
    scaleAndRectify(input, normalisingScale(moments, norm), output.address, addend);
    return this.record(output, (gradient) => {
      backThroughRectifier(gradient, output);
      if (addend) blend(this.gradientOf(addend), 1, gradient, 1);
      Object.assign(this.slopes, named(layer, backThroughNorm(input, moments, norm, gradient, gradient.address)));
      this.gradients.set(input, gradient);
    });
  }

  override addInto(target: Maps, source: Maps, links: Links): Maps {
    return this.record(super.addInto(target, source, links), (gradient) =>
      addAlongLinks(gradient, { ...links, from: links.to, to: links.from }, this.gradientOf(source)),
    );
  }

  /** The gradient of every tensor, given that at each of the net's outputs. */
  backward(atOutputs: readonly (readonly [output: Maps, gradient: ArenaMatrix])[]): NetTensors {
    for (const [output, gradient] of atOutputs) this.gradients.set(output, gradient);
    for (const stepBack of this.stepsBack.toReversed()) stepBack();
    return this.slopes;
  }

  private record(output: Maps, stepBack: (gradient: ArenaMatrix) => void): Maps {
    this.made.add(output);
    this.stepsBack.push(() => stepBack(this.gradientOf(output)));
    return output;
  }

  private gradientOf(maps: Maps): ArenaMatrix {
    return once(this.gradients, maps, () => zeroMatrix(this.arena, maps.rows, maps.columns));
  }
}

function named<Parts extends object>(layer: string, parts: Parts): NetTensors {
  return Object.fromEntries(Object.entries(parts).map(([part, values]) => [`${layer}.${part}`, values]));
}

/** Makes each tensor when the net first asks for it. */
class DeclaringPass extends Pass {
  readonly outputs: Record<string, number> = {};

  constructor(
    arena: Arena,
    tensors: NetTensors,
    private readonly random: Random,
  ) {
    super(arena, tensors);
  }

  override activate(layer: string, input: Maps, addend?: Maps): Maps {
    const gains = new Float32Array(input.columns).fill(addend ? RESIDUAL_GAIN : 1);
    Object.assign(this.tensors, named<Norm>(layer, { gains, shifts: new Float32Array(input.columns) }));
    return input;
  }

  protected override weightsOf(layer: string, rows: number, columns: number): ArenaMatrix {
    this.tensors[`${layer}.weights`] = randomDense(rows, columns, 1, this.random).weights.values;
    this.outputs[`${layer}.weights`] = columns;
    return super.weightsOf(layer, rows, columns);
  }
}

export interface UntrainedNet {
  readonly tensors: NetTensors;
  /** The columns of each tensor that is a matrix. */
  readonly outputs: Readonly<Record<string, number>>;
}

export function declareNet(net: (pass: Pass, input: Maps) => unknown, channels: number, random: Random): UntrainedNet {
  const tensors: NetTensors = {};
  return withArena((arena) => {
    const pass = new DeclaringPass(arena, tensors, random);
    net(pass, pass.zeros({ images: 1, width: 1, height: 1 }, channels));
    return { tensors, outputs: pass.outputs };
  });
}

/** The tensors that `Pass` reads, from those of training and the moments that the layers usually see. */
export function finishNet(tensors: NetTensors, moments: NetTensors): NetTensors {
  const finished: NetTensors = {};
  for (const [name, values] of Object.entries(tensors)) {
    const [layer, part] = name.split('.');
    if (part === 'weights') finished[name] = values;
    if (part !== 'gains') continue;
    const usual = { means: moments[`${layer}.means`], squares: moments[`${layer}.squares`] };
    const scale = normalisingScale(usual, { gains: values, shifts: tensors[`${layer}.shifts`] });
    Object.assign(finished, named(layer, scale));
  }
  return finished;
}
