import { resolve } from 'node:path';
import envPaths from 'env-paths';

/** Under `$XDG_CACHE_HOME`, or else in the platform's own place. */
export function userCacheFolder(): string {
  const home = process.env.XDG_CACHE_HOME;
  return home ? resolve(home, 'depthcut') : envPaths('depthcut', { suffix: '' }).cache;
}
