import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import type { Asset, FetchProgress } from '@depthcut/core/internal';
import { download } from './download';
import type { Draft } from './draft';
import { isOffLimits, mirrored } from './hub';

const CHUNK = { highWaterMark: 2 ** 20 };

export const isRemote = (address: string): boolean => /^https?:/.test(address);

export const toLocal = (address: string): string | URL => (/^file:/.test(address) ? new URL(address) : address);

export async function hashFile(path: string | URL): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(path, CHUNK)) hash.update(chunk as Buffer);
  return hash.digest('hex');
}

/** Completes the draft from the asset's address, and gives its hash. A draft with a wrong one is emptied. */
export async function fillDraft(draft: Draft, asset: Asset, progress?: FetchProgress): Promise<string> {
  const { address, sha256 } = asset;
  if (isOffLimits(address)) throw new Error('HF_HUB_OFFLINE is set');
  // Without a hash, nothing would show that the first part was of another version.
  if (!sha256 || !isRemote(address)) await draft.file.truncate();
  const isResumed = (await draft.file.stat()).size > 0;
  if (isRemote(address)) await download(new URL(mirrored(address)), draft.file, { signal: draft.lost, progress });
  else await writeFile(draft.file, createReadStream(toLocal(address), CHUNK));

  const found = await hashFile(draft.path);
  if (found === (sha256 ?? found)) return found;
  await draft.file.truncate();
  if (isResumed) return fillDraft(draft, asset, progress);
  throw new Error(`it is not the file that is needed, since its SHA-256 is ${found}, not ${sha256}`);
}
