import { ConfigError, KIND_NAMES, suggest, type Registry, type Stage } from '@depthcut/core';
import { loadPipeline } from '@depthcut/presets';
import type { CommonOptions, ConfigOptions } from '../program/options';
import { printJson } from '../terminal/format';

interface OptionSchema {
  readonly description?: string;
  readonly default?: unknown;
  readonly enum?: readonly unknown[];
  readonly minimum?: number;
  readonly exclusiveMinimum?: number;
  readonly maximum?: number;
}

/** Lists the stages that a config can name. Given a kind or an id, it shows their options too. */
export async function stages(args: string[], options: CommonOptions & ConfigOptions): Promise<void> {
  const { registry } = await loadPipeline({ model: null, config: options.config });
  const wanted = args.at(0);
  const chosen = choose(registry.stages(), wanted);
  if (options.json) return printJson(chosen.map((stage) => toJson(stage, registry)));
  if (wanted !== undefined) return console.log(chosen.map((stage) => describe(stage, registry)).join('\n\n'));

  const width = Math.max(...chosen.map(({ id }) => id.length));
  for (const kind of Object.keys(KIND_NAMES)) {
    const lines = chosen
      .filter((stage) => stage.kind === kind)
      .map(({ id, description }) => `  ${id.padEnd(width)}  ${description}`);
    if (lines.length > 0) console.log([kind, ...lines].join('\n'));
  }
  console.log('\n"depthcut stages ID" shows the options of one.');
}

function choose(all: readonly Stage[], wanted?: string): Stage[] {
  const nameable = all.filter(({ kind }) => kind !== 'derivation');
  if (wanted === undefined) return nameable;
  const chosen = all.filter(({ kind, id }) => wanted === kind || wanted === id);
  if (chosen.length > 0) return chosen;
  const known = [...new Set(nameable.flatMap(({ kind, id }) => [kind, id]))];
  throw new ConfigError(`There is no stage, or kind of stage, "${wanted}". ${suggest(wanted, known)}`);
}

function schemaOf({ options }: Stage): { properties?: Record<string, unknown> } {
  return options.toJSONSchema({ io: 'input', unrepresentable: 'any' });
}

function toJson(stage: Stage, registry: Registry): object {
  const { kind, id, version, description, form, needs, optional, gives, parts, learning } = stage;
  const declared = { kind, id, version, description, form, needs, optional, gives, parts };
  return { ...declared, plugin: registry.pluginOf(stage), learns: learning !== undefined, options: schemaOf(stage) };
}

function describe(stage: Stage, registry: Registry): string {
  const { kind, id, version, description, needs, parts = {}, learning } = stage;
  const properties = Object.entries(schemaOf(stage).properties ?? {});
  return [
    `${id}: ${KIND_NAMES[kind]}, version ${version}, from ${registry.pluginOf(stage)}`,
    `  ${description}`,
    `  Needs ${needs.join(', ') || 'nothing'}.${learning ? ' Learns from labelled frames.' : ''}`,
    ...properties.map(([name, schema]) => describeOption(name, schema as OptionSchema)),
    ...Object.entries(parts).map(([name, part]) =>
      describeOption(name, {
        default: part.default,
        enum: registry.stages(part.kind).map((other) => other.id),
        description: `The ${KIND_NAMES[part.kind]}.`,
      }),
    ),
  ].join('\n');
}

function describeOption(name: string, schema: OptionSchema): string {
  const limits = [
    schema.enum?.join(', '),
    Number(schema.minimum) > Number.MIN_SAFE_INTEGER && `from ${schema.minimum}`,
    schema.exclusiveMinimum !== undefined && `above ${schema.exclusiveMinimum}`,
    Number(schema.maximum) < Number.MAX_SAFE_INTEGER && `up to ${schema.maximum}`,
  ].filter(Boolean);
  const value = schema.default === undefined ? '' : ` = ${JSON.stringify(schema.default)}`;
  return `    ${name}${value}${limits.length > 0 ? ` (${limits.join(' ')})` : ''}\n        ${schema.description ?? ''}`.trimEnd();
}
