import { ConfigError } from '../errors';
import { suggest } from '../wording';
import type { StageConfig } from './config';

export function isMapping(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Lays what a user wrote over a resolved value. Mappings merge, lists are replaced, and a new `use` starts afresh. */
export function overlay(base: unknown, change: unknown, path: string): unknown {
  if (Array.isArray(base) && isMapping(change) && !('use' in change) && base.every(isMapping)) {
    return patchList(base as StageConfig[], change, path);
  }
  if (!isMapping(base)) return change;
  const entry = typeof change === 'string' && 'use' in base ? { use: change } : change;
  if (!isMapping(entry) || ('use' in entry && entry.use !== base.use)) return change;
  const changed = Object.entries(entry).map(([key, value]) => [
    key,
    Object.hasOwn(base, key) ? overlay(base[key], value, path ? `${path}.${key}` : key) : value,
  ]);
  return { ...base, ...Object.fromEntries(changed) };
}

/** Changes single entries of a list of stages, named by id or position: `descriptors.spin.radii`. */
function patchList(list: readonly StageConfig[], changes: Record<string, unknown>, path: string): unknown[] {
  const patched: unknown[] = [...list];
  for (const [key, change] of Object.entries(changes)) {
    const ids = list.map((entry) => entry.use);
    const index = /^\d+$/.test(key) ? Number(key) : ids.indexOf(key);
    if (index < 0 || index >= list.length) throw new ConfigError(`${path} holds no "${key}". ${suggest(key, ids)}`);
    patched[index] = overlay(list[index], change, `${path}.${key}`);
  }
  return patched;
}
