import { ConfigError, digest, messageOf, type AssetStore } from '@depthcut/core/internal';

/** Where a host keeps assets, by their hash. */
export interface Shelf {
  /** Undefined if it has none of that hash. */
  take(sha256: string): Promise<Uint8Array | undefined>;
  put(sha256: string, bytes: Uint8Array): Promise<void>;
  /** Undefined if there is nothing at the address. */
  fetch(address: string): Promise<Uint8Array | undefined>;
  /** What a user can do to get an asset there. */
  advise?(sha256: string): string;
}

/** No bytes are handed out or kept unless they have the hash that was asked for. */
export function createAssetStore(shelf: Shelf): AssetStore {
  async function fetch(address: string, advice = ''): Promise<{ bytes: Uint8Array; sha256: string }> {
    const refuse = (cause: string): never => {
      throw new ConfigError(`${address} cannot be read: ${cause.replace(/\.?$/, '.')} ${advice}`.trim());
    };
    const bytes =
      (await shelf.fetch(address).catch((error) => refuse(messageOf(error)))) ?? refuse('there is no such file');
    return { bytes, sha256: await digest(bytes) };
  }

  return {
    async pin(address) {
      const { bytes, sha256 } = await fetch(address);
      await shelf.put(sha256, bytes);
      return sha256;
    },
    async open({ address, sha256 }) {
      // A model file may say anything, and the hash becomes a file's name.
      if (!/^[\da-f]{64}$/.test(sha256))
        throw new ConfigError(`${address}: "${sha256}" is not a SHA-256 in lower case.`);
      const kept = await shelf.take(sha256);
      if (kept && (await digest(kept)) === sha256) return kept;
      const advice = shelf.advise?.(sha256) ?? '';
      const found = await fetch(address, advice);
      if (found.sha256 !== sha256)
        throw new ConfigError(
          `${address} is not the file that is needed: its SHA-256 is ${found.sha256}, not ${sha256}. ${advice}`.trim(),
        );
      await shelf.put(sha256, found.bytes);
      return found.bytes;
    },
  };
}

export async function download(address: string | URL): Promise<Uint8Array | undefined> {
  const response = await fetch(address);
  if (response.ok) return new Uint8Array(await response.arrayBuffer());
  if (response.status === 404) return undefined;
  throw new Error(`the server answered ${response.status}`);
}
