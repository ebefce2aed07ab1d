import { Container } from 'inversify';
import * as z from 'zod';
import { openPlugin } from './checks/plugin';
import { ConfigError } from './errors';
import { KIND_NAMES, type StageKind } from './stage/kinds';
import type { Plugin, PluginFactory } from './stage/plugin';
import { defineStage, type Stage } from './stage/stage';
import { suggest } from './suggest';

const PLUGIN_NAME = Symbol('plugin name');
const EVERY_STAGE = Symbol('every stage');

export interface RegistryOptions {
  /** Those of the plugins that go unchecked, to save the time: they must pass the contract tests instead. */
  readonly trusted?: readonly PluginFactory[];
}

/** The stages of a list of plugins, each bound under its kind and id. */
export class Registry {
  private readonly container = new Container();
  private readonly checked = new Set<Stage>();

  constructor(plugins: readonly PluginFactory[], { trusted = [] }: RegistryOptions = {}) {
    const host = { z, defineStage };
    for (const factory of plugins) {
      const checked = !trusted.includes(factory);
      this.add(checked ? openPlugin(factory, host) : factory(host), checked);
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

  /** The name of the plugin that brought a stage; undefined for one that the pipeline makes itself. */
  pluginOf({ kind, id }: Pick<Stage, 'kind' | 'id'>): string | undefined {
    return this.container.get<string>(PLUGIN_NAME, { name: `${kind}/${id}`, optional: true });
  }

  /** Whether each of its results is checked before another stage reads it. */
  isChecked(stage: Stage): boolean {
    return this.checked.has(stage);
  }

  private add({ name, stages }: Plugin, checked: boolean): void {
    for (const stage of stages) {
      if (checked) this.checked.add(stage);
      if (this.has(stage.kind, stage.id)) {
        const title = `${KIND_NAMES[stage.kind]} "${stage.id}"`;
        throw new ConfigError(`Plugin "${name}" brings the ${title}, which "${this.pluginOf(stage)}" already has.`);
      }
      this.container.bind(stage.kind).toConstantValue(stage).whenNamed(stage.id);
      this.container.bind(PLUGIN_NAME).toConstantValue(name).whenNamed(`${stage.kind}/${stage.id}`);
      this.container.bind(EVERY_STAGE).toConstantValue(stage);
    }
  }
}
