import type * as z from 'zod';
import type { Providers } from '../host';
import type { defineStage, Stage } from './stage';

/** The version of the stage contract. */
export const API_VERSION = 1;

/** The host's own copies, so that a plugin needs no imports. */
export interface PluginHost {
  readonly z: typeof z;
  readonly defineStage: typeof defineStage;
}

export interface Plugin {
  readonly name: string;
  readonly apiVersion: number;
  readonly stages: readonly Stage[];
  /** The plugins whose products its stages need, by name. */
  readonly requires?: readonly string[];
  /** For hosts that have no service of that name. Each is made once a pipeline. */
  readonly services?: Providers;
}

/** A plugin module's default export. */
export interface PluginFactory {
  (host: PluginHost): Plugin;
  /** Set by the loader, for messages about a plugin that fails before it has given its name. */
  readonly address?: string;
}

/** A package's default export, for stages that were written with depthcut's own `z` and `defineStage`. */
export function definePlugin(name: string, stages: readonly Stage[], requires?: readonly string[]): PluginFactory {
  return () => ({ name, apiVersion: API_VERSION, stages, requires });
}
