import {
  ConfigError,
  KIND_NAMES,
  optionsSchema,
  suggest,
  summariseStageOptions,
  type OptionSummary,
  type Registry,
  type Stage,
} from '@depthcut/core/internal';
import { loadPipeline } from '@depthcut/presets';
import type { CommonOptions, ConfigOptions } from '../program/options';
import { printJson } from '../terminal/format';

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

function toJson(stage: Stage, registry: Registry): object {
  const { kind, id, version, description, form, needs, optional, gives, parts, learning } = stage;
  const declared = { kind, id, version, description, form, needs, optional, gives, parts };
  return {
    ...declared,
    plugin: registry.pluginOf(stage)?.name,
    learns: learning !== undefined,
    options: optionsSchema(stage.options),
  };
}

function describe(stage: Stage, registry: Registry): string {
  const { kind, id, version, description, needs, learning } = stage;
  return [
    `${id}: ${KIND_NAMES[kind]}, version ${version}, from ${registry.pluginOf(stage)?.name}`,
    `  ${description}`,
    `  Needs ${needs.join(', ') || 'nothing'}.${learning ? ' Learns from labelled frames.' : ''}`,
    ...summariseStageOptions(stage, registry).map(describeOption),
  ].join('\n');
}

function describeOption({ name, values, description, default: value }: OptionSummary): string {
  return `    ${name}${value ? ` = ${value}` : ''} (${values})\n        ${description}`.trimEnd();
}
