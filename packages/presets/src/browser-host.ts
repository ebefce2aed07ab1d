import { ConfigError, digest, Host, messageOf, type AssetStore } from '@depthcut/core/internal';
import { browserCodecs } from '@depthcut/io/internal';
import { checkPin } from './check-pin';
import type { Platform } from './platform';

const locate = (reference: string, origin: string = location.href): string => new URL(reference, origin).href;
const shelf = (): Promise<Cache> => caches.open('depthcut-assets');

async function download(address: string | URL): Promise<Uint8Array | undefined> {
  const response = await fetch(address);
  if (response.ok) return new Uint8Array(await response.arrayBuffer());
  if (response.status === 404) return undefined;
  throw new Error(`the server answered ${response.status}`);
}

/** No bytes are kept unless they have the hash that was asked for. */
async function bringIn(address: string, wanted?: string): Promise<{ bytes: Uint8Array; sha256: string }> {
  const refuse = (cause: string): never => {
    throw new ConfigError(`${address} cannot be fetched: ${cause.replace(/\.?$/, '.')}`);
  };
  const bytes = (await download(address).catch((error) => refuse(messageOf(error)))) ?? refuse('there is no such file');
  const sha256 = await digest(bytes);
  if (wanted && sha256 !== wanted)
    refuse(`it is not the file that is needed, since its SHA-256 is ${sha256}, not ${wanted}`);
  await (await shelf()).put(`/${sha256}`, new Response(bytes as BodyInit));
  return { bytes, sha256 };
}

const cacheStorage: AssetStore = {
  pin: async (address) => (await bringIn(address)).sha256,
  async open(asset) {
    const kept = await (await (await shelf()).match(`/${checkPin(asset)}`))?.arrayBuffer();
    const bytes = kept && new Uint8Array(kept);
    return bytes && (await digest(bytes)) === asset.sha256 ? bytes : (await bringIn(asset.address, asset.sha256)).bytes;
  },
};

export const platform: Platform = {
  host: new Host({ codecs: () => browserCodecs, assets: () => cacheStorage }),
  locate,
  locateModule: locate,
  read: download,
};
