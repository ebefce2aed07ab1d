import { ConfigError, type PinnedAsset } from '@depthcut/core/internal';

/** Gives the hash. A model file may say anything, and the hash becomes a file's name. */
export function checkPin({ address, sha256 }: PinnedAsset): string {
  if (/^[\da-f]{64}$/.test(sha256)) return sha256;
  throw new ConfigError(`${address}: "${sha256}" is not a SHA-256 in lower case.`);
}
