import { Container } from 'inversify';
import * as z from 'zod';
import { openPlugin } from './checks/plugin';
import { ConfigError } from './errors';
import { Host, type Providers } from './host';
import { KIND_NAMES, type StageKind } from './stage/kinds';
import type { Plugin, PluginFactory } from './stage/plugin';
import { defineStage, type Stage } from './stage/stage';
import { suggest } from './wording';

const PLUGIN = Symbol('plugin');
const EVERY_STAGE = Symbol('every stage');

export interface RegistryOptions {
  /** Those of the plugins that go unchecked, to save the time: they must pass the contract tests instead. */
  readonly trusted?: readonly PluginFactory[];
  /** Whose services the stages get. By default there are none. */
  readonly host?: Host;
}

/** The stages of a list of plugins, each bound under its kind and id. */
export class Registry {
  private readonly container = new Container();
  private readonly checked = new Set<Stage>();
  private readonly fallbacks: Providers = {};
  readonly host: Host;

  constructor(plugins: readonly PluginFactory[], { trusted = [], host = new Host() }: RegistryOptions = {}) {
    this.host = host;
    const tools = { z, defineStage };
    for (const factory of plugins) {
      const checked = !trusted.includes(factory);
      this.add(checked ? openPlugin(factory, tools) : factory(tools), checked);
    }
  }

  has(kind: StageKind, id: string): boolean {
    return this.container.isBound(kind, { name: id });
  }

  stage(kind: StageKind, id: string): Stage {
    if (this.has(kind, id)) return this.container.get<Stage>(kind, { name: id });
    const known = this.stages(kind).map((stage) => stage.id);
    throw new ConfigError(`There is no ${KIND_NAMES[kind]} "${id}". ${suggest(id, known)}`);
  }

  /** In the order in which they were registered. */
  stages(kind?: StageKind): Stage[] {
    return this.container.getAll<Stage>(EVERY_STAGE).filter((stage) => kind === undefined || stage.kind === kind);
  }

  /** The plugin that brought a stage; undefined for one that the pipeline makes itself. */
  pluginOf({ kind, id }: Pick<Stage, 'kind' | 'id'>): Plugin | undefined {
    return this.container.get<Plugin>(PLUGIN, { name: `${kind}/${id}`, optional: true });
  }

  /** A host for one pipeline's stages: this one's services, and the plugins' own where it lacks them. */
  openScope(): Host {
    return new Host(this.fallbacks, this.host);
  }

  /** Whether each of its results is checked before another stage reads it. */
  isChecked(stage: Stage): boolean {
    return this.checked.has(stage);
  }

  private add(plugin: Plugin, checked: boolean): void {
    const { name, stages, services = {} } = plugin;
    for (const [key, make] of Object.entries(services))
      if (!this.host.has(key)) Object.assign(this.fallbacks, { [key]: make });
    for (const stage of stages) {
      if (checked) this.checked.add(stage);
      if (this.has(stage.kind, stage.id)) {
        const title = `${KIND_NAMES[stage.kind]} "${stage.id}"`;
        throw new ConfigError(
          `Plugin "${name}" brings the ${title}, which "${this.pluginOf(stage)?.name}" already has.`,
        );
      }
      this.container.bind(stage.kind).toConstantValue(stage).whenNamed(stage.id);
      this.container.bind(PLUGIN).toConstantValue(plugin).whenNamed(`${stage.kind}/${stage.id}`);
      this.container.bind(EVERY_STAGE).toConstantValue(stage);
    }
  }
}
