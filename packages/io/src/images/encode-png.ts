import type { Raster } from './raster';

export async function encodePng(
  { width, height, channels, values }: Raster & { readonly values: Uint8Array | Uint16Array },
  palette?: number[][],
): Promise<Uint8Array> {
  const { encode } = await import('fast-png');
  return encode({ width, height, channels, data: values, depth: values instanceof Uint16Array ? 16 : 8, palette });
}
