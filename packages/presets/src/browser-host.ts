import { Host } from '@depthcut/core';
import { browserCodecs } from '@depthcut/io/internal';
import { createAssetStore, download } from './assets';
import type { Platform } from './platform';

const locate = (reference: string, origin: string = location.href): string => new URL(reference, origin).href;
const shelf = (): Promise<Cache> => caches.open('depthcut-assets');

export const platform: Platform = {
  host: new Host({
    codecs: () => browserCodecs,
    assets: () =>
      createAssetStore({
        fetch: download,
        async take(sha256) {
          const kept = await (await shelf()).match(`/${sha256}`);
          return kept && new Uint8Array(await kept.arrayBuffer());
        },
        put: async (sha256, bytes) => (await shelf()).put(`/${sha256}`, new Response(bytes as BodyInit)),
      }),
  }),
  locate,
  locateModule: locate,
  read: download,
};
