import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { ConfigError, InputError, type Asset, type AssetStore, type FetchProgress } from '@depthcut/core/internal';
import { assetFolder, copiesOf, findSound } from './copies';
import { Draft } from './draft';
import { explain, isDiskFull } from './explain';
import { fillDraft, hashFile, isRemote, toLocal } from './fill-draft';

/** The mean wait between two looks at another's download. */
const POLL_MS = 100;

const hashOf = (content: string | Uint8Array): string => createHash('sha256').update(content).digest('hex');

/** Gets a file into the folder, or waits while another thread or process does. Gives its path. */
async function bringIn(asset: Asset, progress?: FetchProgress): Promise<string> {
  const { address, sha256 } = asset;
  for (; ; await delay(2 * POLL_MS * Math.random())) {
    const draft = await Draft.claim(assetFolder(), sha256 ?? hashOf(address));
    if (typeof draft === 'number') {
      progress?.(draft);
      continue;
    }
    try {
      const theirs = sha256 && (await findSound({ address, sha256 }));
      if (theirs) return theirs;
      const path = join(assetFolder(), await fillDraft(draft, asset, progress));
      await draft.saveAs(path);
      return path;
    } catch (error) {
      if (!(await draft.isHeld())) continue;
      // A disk is not left full.
      if (isDiskFull(error)) await draft.file.truncate();
      throw error;
    } finally {
      await draft.release();
    }
  }
}

/** Within a frame, a failure is the config's: no other frame would fare better. */
function refuse(asset: Asset, Fault: typeof ConfigError | typeof InputError = ConfigError): (cause: unknown) => never {
  return (cause) => {
    throw new Fault(explain(asset, cause), { cause });
  };
}

/** Each asset is a file named by its hash. */
export const assetFolderStore: AssetStore = {
  async pin(address) {
    const sha256 = isRemote(address) ? undefined : await hashFile(toLocal(address)).catch(refuse({ address }));
    const isKept = sha256 && copiesOf({ address, sha256 }).length > 0;
    return isKept ? sha256 : bringIn({ address }).then(basename, refuse({ address }));
  },

  async fetch(asset, { verify, progress } = {}) {
    const kept = (!verify && copiesOf(asset)[0]) || (await findSound(asset));
    return kept ?? bringIn(asset, progress).catch(refuse(asset, InputError));
  },

  async open(asset) {
    const [likely] = copiesOf(asset);
    const bytes = likely && (await readFile(likely).catch(() => undefined));
    if (bytes && hashOf(bytes) === asset.sha256) return bytes;
    return readFile((await findSound(asset)) ?? (await bringIn(asset).catch(refuse(asset))));
  },
};
