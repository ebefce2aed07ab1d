import type { Host } from './host';

const locate = (reference: string, origin: string = location.href): string => new URL(reference, origin).href;

export const host: Host = {
  locate,
  locateModule: locate,
  async read(address) {
    const response = await fetch(address);
    return response.ok ? new Uint8Array(await response.arrayBuffer()) : undefined;
  },
};
