// The settings of Hugging Face's own client, `huggingface_hub`, which its users expect every tool to follow.
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { PinnedAsset } from '@depthcut/core/internal';

const HUB = 'https://huggingface.co';
const FILE_IN_REPOSITORY = /^\/([\w.-]+)\/([\w.-]+)\/resolve\/([^/]+)\/([^?#]+)/;

const isOnHub = (address: string): boolean => address.startsWith(`${HUB}/`);

/** Where to ask for a file: at its address, or for one of the hub's at the mirror that is set. */
export function mirrored(address: string): string {
  const endpoint = process.env.HF_ENDPOINT?.replace(/\/+$/, '');
  return endpoint && isOnHub(address) ? endpoint + address.slice(HUB.length) : address;
}

export function isOffLimits(address: string): boolean {
  return isOnHub(address) && /^(1|on|yes|true)$/i.test(process.env.HF_HUB_OFFLINE ?? '');
}

/** How long a server may send nothing. */
export function patienceSeconds(): number {
  const seconds = Number(process.env.HF_HUB_DOWNLOAD_TIMEOUT);
  return seconds > 0 ? seconds : 10;
}

function hubCache(): string {
  const { HF_HUB_CACHE, HUGGINGFACE_HUB_CACHE, HF_HOME, XDG_CACHE_HOME } = process.env;
  const home = HF_HOME || join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'huggingface');
  return (HF_HUB_CACHE || HUGGINGFACE_HUB_CACHE || join(home, 'hub')).replace(/^~(?=$|[\\/])/, homedir);
}

/** Where that client would have put the file. A large one's blob has its hash for a name, whatever the revision. */
export function placesInHubCache({ address, sha256 }: PinnedAsset): string[] {
  const match = isOnHub(address) && FILE_IN_REPOSITORY.exec(address.slice(HUB.length));
  if (!match) return [];
  const [, owner, name, revision, path] = match;
  const repository = join(hubCache(), `models--${owner}--${name}`);
  return [join(repository, 'blobs', sha256), join(repository, 'snapshots', revision, path)];
}
