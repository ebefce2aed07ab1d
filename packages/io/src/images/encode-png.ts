import { joinArrays } from '@depthcut/core/internal';
import { withArena } from '@depthcut/kernels';
import { kernels } from '../kernels';
import { assemblePng, pngChunk } from './png-chunks';
import type { Raster } from './raster';

/**
 * An 8- or 16-bit PNG of exactly these numbers. A `palette`, three bytes an entry, makes it indexed.
 * sharp cannot keep palette indices, and fast-png takes several times as long.
 */
export async function encodePng(
  raster: Raster & { readonly values: Uint8Array | Uint16Array },
  palette?: Uint8Array,
): Promise<Uint8Array> {
  const { width, height, channels, values } = raster;
  const data = await deflate(filterRows(values, height));
  const layout = { width, height, channels, bits: 8 * values.BYTES_PER_ELEMENT, indexed: !!palette, interlaced: false };
  return assemblePng(layout, [...(palette ? [pngChunk('PLTE', palette)] : []), pngChunk('IDAT', data)]);
}

/** The platform's own zlib, in Node and in browsers. */
async function deflate(bytes: Uint8Array<ArrayBuffer>): Promise<Uint8Array> {
  const { readable, writable } = new CompressionStream('deflate');
  const [reader, writer] = [readable.getReader(), writable.getWriter()];
  const writing = Promise.all([writer.write(bytes), writer.close()]);
  const parts: Uint8Array[] = [];
  for (let part = await reader.read(); !part.done; part = await reader.read()) parts.push(part.value);
  await writing;
  return joinArrays(Uint8Array, parts);
}

/** Each row less the row above, which leaves an image of ids almost all zeros. */
function filterRows(values: Uint8Array | Uint16Array, height: number): Uint8Array<ArrayBuffer> {
  const rowBytes = values.byteLength / height;
  return withArena((arena) => {
    const samples = arena.allocate(rowBytes + values.byteLength, 1) + rowBytes;
    const rows = arena.allocate(values.byteLength + height, 1);
    arena.view(Uint8Array, samples - rowBytes, rowBytes).fill(0);
    arena.write(samples, values);
    kernels().filterRows(samples, rowBytes, height, values.BYTES_PER_ELEMENT, rows);
    return arena.take(Uint8Array, rows, values.byteLength + height);
  });
}
