import type { NumericArray } from '../collections';
import type { ClassList } from '../data/frame';
import type { Random } from '../random';
import type { ProductName } from './products';

/** Flat arrays by name: what `collect` and `fit` return. They cross threads and are stored as they are. */
export type Tensors = Record<string, NumericArray>;

/** Several sets of tensors as one, each array named `GROUP/NAME`. */
export function nestTensors(groups: Readonly<Record<string, Tensors>>): Tensors {
  const entries = Object.entries(groups).flatMap(([group, tensors]) =>
    Object.entries(tensors).map(([name, array]) => [`${group}/${name}`, array] as const),
  );
  return Object.fromEntries(entries);
}

/** One of the sets that `nestTensors` joined. */
export function tensorsUnder<Group extends Tensors = Tensors>(tensors: Tensors, group: string): Group {
  const entries = Object.entries(tensors).filter(([name]) => name.startsWith(`${group}/`));
  return Object.fromEntries(entries.map(([name, array]) => [name.slice(group.length + 1), array])) as Group;
}

/** What `collect` returned for each frame, in a fixed order. An entry may be read from disk, and must not be changed. */
export interface Samples<Sample = Tensors> {
  readonly count: number;
  get(index: number): Sample;
}

export interface CollectContext<Options> {
  readonly options: Options;
  readonly classes: ClassList;
  /** Seeded by the training seed, the stage and the frame. */
  readonly random: Random;
}

/** Lets a long fit carry on after it was cut short. Without a cache, nothing is kept. */
export interface Checkpoint {
  /** What this very fit saved last. */
  recall(): Tensors | undefined;
  save(state: Tensors): void;
}

export interface FitContext<Options, Weights = Tensors> extends CollectContext<Options> {
  /** The same stage of the model that training starts from, if it read the same layout. */
  readonly previous?: { readonly weights: Weights; readonly classes: ClassList };
  readonly checkpoint: Checkpoint;
  progress(done: number, total: number): void;
  /** Calls the stage's `work` on each task, side by side where there are threads. */
  spread(tasks: readonly Tensors[]): Promise<Tensors[]>;
}

export type ExtendContext<Options, Weights = Tensors> = Required<FitContext<Options, Weights>>;

/** The two further parts of a stage that learns. */
export interface Learning<Options, Inputs, Need extends string = ProductName, Sample = Tensors, Weights = Tensors> {
  /** False if the weights hold for any class list, so that `train --from` can take them over. */
  readonly usesClasses: boolean;
  /** Products that `collect` reads beyond the stage's own needs, such as `targets`. */
  readonly needs: readonly Need[];
  /** The options that shape the weights. Weights are taken over only where these are equal. */
  readonly options: readonly string[];
  /** The options that `collect` is handed; by default all. Cached samples outlive a change to any other. */
  readonly sampleOptions?: readonly string[];
  /** Collect from at most this many frames, spread evenly. */
  readonly maxFrames?: number;
  /** With this many frames or more, weights that could be taken over are fitted anew: the data can then teach better ones. */
  readonly refitFrom?: number;
  /** Also collect from the altered copies that `train.augment` makes. */
  readonly augmented?: boolean;
  /** For a stage that fits its frames closely: later stages learn from its predictions out of this many folds. */
  readonly folds?: number;
  /** Takes samples from one labelled frame. Runs on workers. */
  collect(inputs: Inputs, context: CollectContext<Options>): Sample | Promise<Sample>;
  fit(samples: Samples<Sample>, context: FitContext<Options, Weights>): Weights | Promise<Weights>;
  /** Takes the place of `fit` where classes with no examples are to keep what `previous` knew of them. */
  extend?(samples: Samples<Sample>, context: ExtendContext<Options, Weights>): Weights | Promise<Weights>;
  /** A share of what `fit` does, for `spread`. It sees nothing but its arguments. */
  work?(task: Tensors, options: Options): Tensors;
}
