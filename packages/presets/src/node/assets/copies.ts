import { existsSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import type { PinnedAsset } from '@depthcut/core/internal';
import { userCacheFolder } from '@depthcut/io/internal/node';
import { checkPin } from '../../check-pin';
import { hashFile } from './fill-draft';
import { placesInHubCache } from './hub';

/** Beside the cache, not in it: clearing that must not cost a download. */
export function assetFolder(): string {
  return resolve(process.env.DEPTHCUT_ASSETS || `${userCacheFolder()}-assets`);
}

/** The files that are named for this very asset. They are read where they lie. */
export function copiesOf(asset: PinnedAsset): string[] {
  return [join(assetFolder(), checkPin(asset)), ...placesInHubCache(asset)].filter((path) => existsSync(path));
}

/** A copy that has the hash. One that a user put in the folder may still have the name that its address ends in. */
export async function findSound(asset: PinnedAsset): Promise<string | undefined> {
  for (const path of [...copiesOf(asset), join(assetFolder(), basename(asset.address))])
    if ((await hashFile(path).catch(() => undefined)) === asset.sha256) return path;
  return undefined;
}
