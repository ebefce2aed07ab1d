import type * as z from 'zod';
import type { Registry } from '../registry';
import { KIND_NAMES } from './kinds';
import type { Stage } from './stage';

export type JsonSchema = z.core.JSONSchema.JSONSchema;

/** One option in words, for help and reference pages. */
export interface OptionSummary {
  readonly name: string;
  /** As JSON; absent where there is none. */
  readonly default?: string;
  readonly required: boolean;
  /** Such as "integer from 1 up to 64". */
  readonly values: string;
  readonly description: string;
}

/** The options as a config writes them, before defaults are filled in. */
export function optionsSchema(options: z.ZodObject): JsonSchema {
  return options.toJSONSchema({ io: 'input', unrepresentable: 'any', target: 'draft-7' });
}

function describeValues(schema: JsonSchema): string {
  const { type, anyOf, items, properties, minimum, exclusiveMinimum, maximum, exclusiveMaximum } = schema;
  const choices = schema.enum ?? (schema.const === undefined ? undefined : [schema.const]);
  if (choices) return choices.join(', ');
  if (anyOf) return anyOf.map(describeValues).join(' or ');
  if (Array.isArray(items)) return `[${(items as JsonSchema[]).map(describeValues).join(', ')}]`;
  if (typeof items === 'object') return `list, each ${describeValues(items)}`;
  if (properties) return `{ ${Object.keys(properties).join(', ')} }`;
  const limits = [
    Number(minimum) > Number.MIN_SAFE_INTEGER && `from ${minimum}`,
    exclusiveMinimum !== undefined && `above ${exclusiveMinimum}`,
    Number(maximum) < Number.MAX_SAFE_INTEGER && `up to ${maximum}`,
    exclusiveMaximum !== undefined && `below ${exclusiveMaximum}`,
  ];
  return [type ?? 'any', ...limits].filter(Boolean).join(' ');
}

export function summariseOptions(options: z.ZodObject): OptionSummary[] {
  const { properties = {}, required = [] } = optionsSchema(options);
  return Object.entries(properties as Record<string, JsonSchema>).map(([name, schema]) => ({
    name,
    default: JSON.stringify(schema.default),
    required: required.includes(name),
    values: describeValues(schema),
    description: schema.description ?? '',
  }));
}

/** A stage's own options, then the stages that nest in it. */
export function summariseStageOptions({ options, parts = {} }: Stage, registry: Registry): OptionSummary[] {
  const nested = Object.entries(parts).map(([name, part]) => ({
    name,
    default: JSON.stringify(part.default),
    required: false,
    values: registry
      .stages(part.kind)
      .map(({ id }) => id)
      .join(', '),
    description: `The ${KIND_NAMES[part.kind]}.`,
  }));
  return [...summariseOptions(options), ...nested];
}
