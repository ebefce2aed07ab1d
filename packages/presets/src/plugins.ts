import { backbonePlugin } from '@depthcut/backbone/internal';
import boundaries from '@depthcut/boundaries';
import { Registry, type Host, type PluginFactory } from '@depthcut/core';
import descriptors from '@depthcut/descriptors';
import geometry from '@depthcut/geometry';
import learn from '@depthcut/learn';
import poolers from '@depthcut/poolers';
import proposals from '@depthcut/proposals';
import regressors from '@depthcut/regressors';
import resolvers from '@depthcut/resolvers';
import superpixels from '@depthcut/superpixels';
import { platform } from '#host';

/** Node's or the browser's. */
export const defaultHost: Host = platform.host;

export const BUILT_IN_PLUGINS: readonly PluginFactory[] = [
  geometry,
  superpixels,
  boundaries,
  proposals,
  descriptors,
  backbonePlugin,
  poolers,
  learn,
  regressors,
  resolvers,
];

/** The built-in stages, and those of any further plugins. */
export function createRegistry(plugins: readonly PluginFactory[] = [], host = defaultHost): Registry {
  return new Registry([...BUILT_IN_PLUGINS, ...plugins], { trusted: BUILT_IN_PLUGINS, host });
}
