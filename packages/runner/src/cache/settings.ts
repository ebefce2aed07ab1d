import { userCacheFolder } from '@depthcut/io/internal/node';

/** Where finished work is kept, and how much of it. Plain data. */
export interface CacheSettings {
  readonly folder: string;
  readonly maxBytes: number;
}

const DEFAULT_MIB = 4096;

/** The command's own, as the environment sets it. */
export function userCache(): CacheSettings | undefined {
  const { DEPTHCUT_NO_CACHE, DEPTHCUT_CACHE_SIZE = DEFAULT_MIB } = process.env;
  return DEPTHCUT_NO_CACHE === undefined
    ? { folder: userCacheFolder(), maxBytes: Number(DEPTHCUT_CACHE_SIZE) * 2 ** 20 }
    : undefined;
}
