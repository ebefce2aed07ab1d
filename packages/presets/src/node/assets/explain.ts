import { basename, join } from 'node:path';
import { messageOf, type Asset } from '@depthcut/core/internal';
import { assetFolder, copiesOf } from './copies';
import { isRemote } from './fill-draft';
import { mirrored } from './hub';

export function isDiskFull(error: unknown): boolean {
  return ['ENOSPC', 'EDQUOT', 'EFBIG'].includes((error as NodeJS.ErrnoException).code ?? '');
}

function causeOf(error: unknown, folder: string): string {
  const { syscall, path = '' } = error as NodeJS.ErrnoException;
  const advice = 'DEPTHCUT_ASSETS can name another folder';
  if (isDiskFull(error)) return `there is no room for it in ${folder}. ${advice}`;
  const isFolders = syscall === 'mkdir' || path.startsWith(folder);
  return isFolders ? `it cannot be kept in ${folder} (${messageOf(error)}). ${advice}` : messageOf(error);
}

/** Why an asset could not be had: with its name, its address, and where a user can put it. */
export function explain({ address, sha256 }: Asset, error: unknown): string {
  const folder = assetFolder();
  const mirror = mirrored(address) === address ? '' : ` from ${mirrored(address)} (HF_ENDPOINT)`;
  const fault = `${address} cannot be ${isRemote(address) ? 'fetched' : 'read'}${mirror}: ${causeOf(error, folder)}.`;
  if (!sha256) return fault;
  const damaged = copiesOf({ address, sha256 }).map((copy) => ` The copy at ${copy} is damaged or unreadable.`);
  return `${fault}${damaged.join('')} A copy of ${basename(address)} can also be put at ${join(folder, sha256)}.`;
}
