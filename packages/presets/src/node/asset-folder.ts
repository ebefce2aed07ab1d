import { randomUUID } from 'node:crypto';
import { mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { ConfigError, messageOf, type AssetStore } from '@depthcut/core/internal';
import { userCacheFolder } from '@depthcut/io/internal/node';
import { createAssetStore, download } from '../assets';

/** Beside the cache, not in it: clearing that must not cost a download. */
function assetFolder(): string {
  return resolve(process.env.DEPTHCUT_ASSETS || `${userCacheFolder()}-assets`);
}

/** Each asset is a file named by its hash. */
export function openAssetFolder(): AssetStore {
  const pathOf = (sha256: string): string => join(assetFolder(), sha256);
  return createAssetStore({
    fetch: (address) =>
      /^https?:/.test(address) ? download(address) : readFile(/^file:/.test(address) ? new URL(address) : address),
    take: (sha256) => readFile(pathOf(sha256)).catch(() => undefined),
    advise: (sha256) => `A copy can also be put at ${pathOf(sha256)}.`,
    async put(sha256, bytes) {
      const draft = pathOf(`.${randomUUID()}`);
      try {
        await mkdir(assetFolder(), { recursive: true });
        await writeFile(draft, bytes);
        await rename(draft, pathOf(sha256));
      } catch (error) {
        await rm(draft, { force: true }).catch(() => undefined);
        throw new ConfigError(
          `${assetFolder()}: assets cannot be kept there (${messageOf(error)}). Set DEPTHCUT_ASSETS to another folder.`,
        );
      }
    },
  });
}
