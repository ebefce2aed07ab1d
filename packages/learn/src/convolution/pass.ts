// A net is a function that calls a pass's steps. The same function labels, trains, and declares its weights.
import { putMatrix, zeroMatrix, type Arena, type ArenaMatrix } from '@depthcut/kernels/internal';
import { scaleAndRectify } from './batch-norm';
import { cellCount, type Grid, type Links, type Maps, type Window } from './cells';
import { addAlongLinks, convolve } from './convolve';

/** Flat arrays named `LAYER.PART`. */
export type NetTensors = Record<string, Float32Array>;

export interface Convolution extends Window {
  readonly outputs: number;
}

/** Runs a trained net. Layers have `weights`, and `factors` and `offsets` where they are normalised. */
export class Pass {
  constructor(
    protected readonly arena: Arena,
    protected readonly tensors: NetTensors,
  ) {}

  convolve(layer: string, input: Maps, { outputs, ...window }: Convolution): Maps {
    return convolve(this.arena, input, this.weightsOf(layer, window.size ** 2 * input.columns, outputs), window);
  }

  /** Normalises each channel, adds any `addend`, and rectifies. `input` is not to be read again. */
  activate(layer: string, input: Maps, addend?: Maps): Maps {
    const scale = { factors: this.tensors[`${layer}.factors`], offsets: this.tensors[`${layer}.offsets`] };
    scaleAndRectify(input, scale, input.address, addend);
    return input;
  }

  /** Adds `source` to `target`, which nothing may have read yet, and returns that. */
  addInto(target: Maps, source: Maps, links: Links): Maps {
    addAlongLinks(source, links, target);
    return target;
  }

  zeros(grid: Grid, columns: number): Maps {
    return { ...zeroMatrix(this.arena, cellCount(grid), columns), grid };
  }

  protected weightsOf(layer: string, rows: number, columns: number): ArenaMatrix {
    const values = this.tensors[`${layer}.weights`];
    if (values.length !== rows * columns) throw new Error(`its layer "${layer}" was trained on other channels.`);
    return putMatrix(this.arena, { rows, columns, values });
  }
}
