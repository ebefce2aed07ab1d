/** A file that a stage reads. It is never copied into a model. */
export interface Asset {
  /** An `http(s):` or `file:` URL, or a path from the working folder. */
  readonly address: string;
  /** In hexadecimal. Without it the file is taken as it is, and a model that learns from it records its hash. */
  readonly sha256?: string;
}

export type PinnedAsset = Required<Asset>;

/** In bytes. The total is unknown where the server does not tell it, or another process is doing the download. */
export type FetchProgress = (done: number, total?: number) => void;

export interface FetchOptions {
  /** Also read the files that are there already, and replace any that are damaged. */
  readonly verify?: boolean;
  readonly progress?: (address: string, ...bytes: Parameters<FetchProgress>) => void;
}

export interface KeptAsset extends PinnedAsset {
  readonly path: string;
}

/** Keeps assets by their hash, so that each is fetched once. */
export interface AssetStore {
  /** The hash of what the address holds now. Those bytes are kept. */
  pin(address: string): Promise<string>;
  /** The bytes with this very hash: those kept, or else those at the address. */
  open(asset: PinnedAsset): Promise<Uint8Array>;
  /** Gets an asset ahead of time, and says where it lies. Only with `verify` is one that is there already read. */
  fetch?(asset: PinnedAsset, options?: { verify?: boolean; progress?: FetchProgress }): Promise<string>;
}
