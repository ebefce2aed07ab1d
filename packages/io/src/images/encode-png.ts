import { assemblePng, pngChunk } from './png-chunks';
import type { Raster } from './raster';

const UP_FILTER = 2;

/**
 * An 8- or 16-bit PNG of exactly these numbers. A `palette`, three bytes an entry, makes it indexed.
 * sharp cannot keep palette indices, and fast-png takes three times as long.
 */
export async function encodePng(
  raster: Raster & { readonly values: Uint8Array | Uint16Array },
  palette?: Uint8Array,
): Promise<Uint8Array> {
  const { width, height, channels, values } = raster;
  const { zlibSync } = await import('fflate');
  const data = zlibSync(filterRows(values instanceof Uint16Array ? bigEndian(values) : values, height), { level: 1 });
  const layout = { width, height, channels, bits: 8 * values.BYTES_PER_ELEMENT, indexed: !!palette, interlaced: false };
  return assemblePng(layout, [...(palette ? [pngChunk('PLTE', palette)] : []), pngChunk('IDAT', data)]);
}

function bigEndian(values: Uint16Array): Uint8Array {
  const bytes = new Uint8Array(2 * values.length);
  for (let index = 0; index < values.length; index++) {
    bytes[2 * index] = values[index] >> 8;
    bytes[2 * index + 1] = values[index];
  }
  return bytes;
}

/** Each row less the row above, which leaves an image of ids almost all zeros. */
function filterRows(bytes: Uint8Array, height: number): Uint8Array {
  const rowBytes = bytes.length / height;
  const filtered = new Uint8Array(bytes.length + height);
  filtered.set(bytes.subarray(0, rowBytes), 1);
  for (let row = 1, from = rowBytes, to = rowBytes + 1; row < height; row++) {
    filtered[to++] = UP_FILTER;
    for (const end = from + rowBytes; from < end; from++) filtered[to++] = bytes[from] - bytes[from - rowBytes];
  }
  return filtered;
}
