import type * as z from 'zod';
import type { DescriptorForm, FeaturesByForm } from '../data/features';
import type { ClassList } from '../data/frame';
import type { InputByKind, OutputByKind, StageKind } from './kinds';
import type { Learning, Tensors } from './learning';
import type { ProductName, Products } from './products';

export interface StageContext<Weights = Tensors> {
  /** Empty when the pipeline has no model. */
  readonly classes: ClassList;
  /** What the stage's `fit` returned; empty for a stage that does not learn. */
  readonly weights: Weights;
}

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
  readonly needs: readonly string[];
  /** Products that it reads where they can be had, and is otherwise handed as `undefined`. */
  readonly optional?: readonly string[];
  /** The name by which other stages can need its result, where its kind does not set one. */
  readonly gives?: string;
  readonly parts?: Readonly<Record<string, Part>>;
  /** The one source of the options' types, defaults, checks and descriptions. Unknown keys are refused. */
  readonly options: z.ZodObject;
  readonly learning?: Learning<StageOptions, StageInputs, string>;
  /** Called once a pipeline. What it returns is called once a frame, and must not change its inputs. */
  create(options: StageOptions, context: StageContext): (inputs: StageInputs) => unknown;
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
>(stage: {
  kind: Kind;
  id: string;
  version: number;
  description: string;
  form?: Form;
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
  create(
    options: z.output<Schema>,
    context: StageContext<NoInfer<Weights>>,
  ): (
    inputs: NoInfer<Inputs<Kind, Need, Optional, Parts>>,
  ) => NoInfer<Output<Kind, Form, Gives> | Promise<Output<Kind, Form, Gives>>>;
}): Stage {
  return stage as unknown as Stage;
}
