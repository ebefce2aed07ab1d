import type { Host } from '@depthcut/core';

/** What loading needs of the platform. `#host` is Node's or a browser's. */
export interface Platform {
  /** The services of pipelines that are given no other host. */
  readonly host: Host;
  /** `reference` as a file or address, taken from beside `origin` if one is given. */
  locate(reference: string, origin?: string): string;
  /** Undefined if there is no such file. */
  read(location: string | URL): Promise<Uint8Array | undefined>;
  /** The module that a config at `origin` means by a package name or file; undefined if there is none. */
  locateModule(specifier: string, origin?: string): string | undefined;
}
