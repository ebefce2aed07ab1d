import { joinBytes, viewOf } from '../input-file';
import { assemblePng, pngChunk } from './png-chunks';
import type { Raster } from './raster';

const UP_FILTER = 2;

/**
 * An 8- or 16-bit PNG of exactly these numbers. A `palette`, three bytes an entry, makes it indexed.
 * sharp cannot keep palette indices, and fast-png takes several times as long.
 */
export async function encodePng(
  raster: Raster & { readonly values: Uint8Array | Uint16Array },
  palette?: Uint8Array,
): Promise<Uint8Array> {
  const { width, height, channels, values } = raster;
  const data = await deflate(filterRows(values instanceof Uint16Array ? bigEndian(values) : values, height));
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
  return joinBytes(parts);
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
function filterRows(bytes: Uint8Array, height: number): Uint8Array<ArrayBuffer> {
  const rowBytes = bytes.length / height;
  const filtered = new Uint8Array(bytes.length + height);
  filtered.set(bytes.subarray(0, rowBytes), 1);
  const [source, target] = [viewOf(bytes), viewOf(filtered)];
  for (let row = 1; row < height; row++) {
    filtered[row * rowBytes + row] = UP_FILTER;
    for (let at = row * rowBytes, end = at + rowBytes; at < end;) {
      const stop = Math.min(at + 4, end);
      if (stop - at === 4 && source.getInt32(at, true) === source.getInt32(at - rowBytes, true)) at = stop;
      else for (; at < stop; at++) target.setUint8(at + row + 1, bytes[at] - bytes[at - rowBytes]);
    }
  }
  return filtered;
}
