import * as z from 'zod';
import type { DescriptorForm, FeaturesByForm } from '../data/features';
import type { ClassList } from '../data/frame';
import type { ServiceName, Services } from '../host';
import type { Asset } from './assets';
import type { InputByKind, OutputByKind, StageKind } from './kinds';
import type { Learning, Tensors } from './learning';
import type { ProductName, Products } from './products';

export interface StageContext<Weights = Tensors, Service extends ServiceName = ServiceName> {
  /** Empty when the pipeline has no model. */
  readonly classes: ClassList;
  /** What the stage's `fit` returned; empty for a stage that does not learn. */
  readonly weights: Weights;
  /** The bytes of those that the stage declares. */
  readonly assets: Readonly<Record<string, Uint8Array>>;
  readonly services: Pick<Services, Service>;
  /** Has something released when the pipeline is disposed of. */
  onDispose(release: () => unknown): void;
}

/** Called once a frame. It must not change its inputs. */
export type Compute = (inputs: StageInputs) => unknown;

/** A stage that the config nests in another, as `graph` has its `weight`. Its result is an input of that name. */
export interface Part<Kind extends StageKind = StageKind> {
  readonly kind: Kind;
  readonly default: string;
}

export type StageOptions = Record<string, unknown>;
export type StageInputs = Record<string, unknown>;

/** A stage as the registry holds it. Write one with `defineStage`, which types its inputs and options. */
export interface Stage {
  readonly kind: StageKind;
  readonly id: string;
  /** Raise it when the same inputs and options give another result. */
  readonly version: number;
  readonly description: string;
  /** Descriptors only. */
  readonly form?: DescriptorForm;
  /** For vectors too long for the config's pooler: the one that serves where an entry names no pooler and no reducer. */
  readonly defaultPooler?: string;
  readonly needs: readonly string[];
  /** Products that it reads where they can be had, and is otherwise handed as `undefined`. */
  readonly optional?: readonly string[];
  /** The name by which other stages can need its result, where its kind does not set one. */
  readonly gives?: string;
  readonly parts?: Readonly<Record<string, Part>>;
  /** The one source of the options' types, defaults, checks and descriptions. Unknown keys are refused. */
  readonly options: z.ZodObject;
  readonly learning?: Learning<StageOptions, StageInputs, string>;
  /** The host's services that `create` is handed. */
  readonly services?: readonly string[];
  /** Its result is worth a place in the cache: slow to make, and plain data. */
  readonly cached?: boolean;
  /** Every file that it reads, by a name of its own choice. */
  assets?(options: StageOptions): Record<string, Asset>;
  /** The most MiB that it holds on a worker, set-up included. Fewer workers start by default where that would not fit. */
  memory?(options: StageOptions): number;
  /** Called once a pipeline, when a frame first reaches the stage. */
  create(options: StageOptions, context: StageContext): Compute | Promise<Compute>;
}

type Inputs<Kind, Need extends ProductName, Optional extends ProductName, Parts extends Record<string, Part>> = Pick<
  Products,
  Need
> &
  Partial<Pick<Products, Optional>> & {
    [Name in keyof Parts]: OutputByKind[Parts[Name]['kind']];
  } & (Kind extends keyof InputByKind ? InputByKind[Kind] : unknown);

type Output<Kind extends StageKind, Form extends DescriptorForm, Gives> = Gives extends ProductName
  ? Products[Gives]
  : Kind extends 'descriptor'
    ? FeaturesByForm[Form]
    : OutputByKind[Kind];

type Eventually<Value> = Value | Promise<Value>;

/** The fields that a derivation with no options starts with. */
export const DERIVATION = { kind: 'derivation', version: 1, options: z.strictObject({}) } as const;

/** Returns its argument. It is there to type `create`, `collect` and `fit` from the declarations beside them. */
export function defineStage<
  Kind extends StageKind,
  Schema extends z.ZodObject,
  Need extends ProductName = never,
  Optional extends ProductName = never,
  TrainingNeed extends ProductName = never,
  Parts extends Record<string, Part> = Record<never, Part>,
  Form extends DescriptorForm = never,
  Gives extends string = string,
  Sample extends Tensors = Tensors,
  Weights extends Tensors = Tensors,
  Service extends ServiceName = never,
>(stage: {
  kind: Kind;
  id: string;
  version: number;
  description: string;
  form?: Form;
  defaultPooler?: string;
  needs: readonly Need[];
  optional?: readonly Optional[];
  gives?: Gives;
  parts?: Parts;
  options: Schema;
  learning?: Learning<
    z.output<Schema>,
    NoInfer<Inputs<Kind, Need | TrainingNeed, Optional, Parts>>,
    TrainingNeed,
    Sample,
    Weights
  >;
  services?: readonly Service[];
  cached?: boolean;
  assets?(options: z.output<Schema>): Record<string, Asset>;
  memory?(options: z.output<Schema>): number;
  create(
    options: z.output<Schema>,
    context: StageContext<NoInfer<Weights>, NoInfer<Service>>,
  ): Eventually<
    (inputs: NoInfer<Inputs<Kind, Need, Optional, Parts>>) => NoInfer<Eventually<Output<Kind, Form, Gives>>>
  >;
}): Stage {
  return stage as unknown as Stage;
}
