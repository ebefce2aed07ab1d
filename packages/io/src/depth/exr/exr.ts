// Written here because parse-exr knows no channel but R, G, B and Y, and can loop forever on damaged PIZ data.
import { ByteReader } from '../../byte-reader';
import type { Raster } from '../../images/raster';
import { damagedError, fileError, viewOf, type InputFile } from '../../input-file';
import { readExrHeader, type ExrChannel, type ExrHeader } from './exr-header';
import { decompressPiz } from './piz';

const DEPTH_NAME = /(^|\.)(z|depth)(\.[zv])?$/i;
const BLOCK_OFFSET_BYTES = 8;

/** The depth in a scan-line OpenEXR file with lossless compression. */
export async function decodeExr(file: InputFile): Promise<Raster> {
  const reader = new ByteReader(file);
  const header = readExrHeader(reader);
  const { width, height, pixelBytes, compression } = header;
  const channels = depthChannels(file, header.channels);
  const blocks = readBlocks(reader, header);
  const { unzlibSync } = await import('fflate');
  const values = new (channels[0].isInteger ? Uint32Array : Float32Array)(width * height * channels.length);

  blocks.forEach((packed, index) => {
    const top = index * compression.blockRows;
    const rows = Math.min(compression.blockRows, height - top);
    const size = rows * width * pixelBytes;
    let block = packed;
    try {
      // A block that would not have shrunk is stored as it is.
      if (packed.length < size && compression.name === 'ZIP')
        block = undoPrediction(unzlibSync(packed, { out: new Uint8Array(size) }));
      if (packed.length < size && compression.name === 'RLE') block = undoPrediction(expandRuns(packed, size));
      if (packed.length < size && compression.name === 'PIZ')
        block = decompressPiz({ name: file.name, bytes: packed }, header, rows);
    } catch (error) {
      throw damagedError(file, 'EXR', error);
    }
    if (block.length !== size) throw fileError(file, `is a damaged EXR: the data at row ${top} has the wrong length.`);

    // Within a row, each channel's values lie together.
    const view = viewOf(block);
    channels.forEach((channel, place) => {
      for (let row = 0; row < rows; row++) {
        const start = width * (row * pixelBytes + channel.offset);
        for (let column = 0; column < width; column++) {
          values[((top + row) * width + column) * channels.length + place] = readValue(
            view,
            start + column * channel.bytes,
            channel,
          );
        }
      }
    });
  });
  return { width, height, channels: channels.length, values };
}

/** Depth is in a channel named for it, else in the only channel besides alpha, else in R, G and B alike. */
function depthChannels(file: InputFile, channels: readonly ExrChannel[]): readonly ExrChannel[] {
  const named = channels.find(({ name }) => DEPTH_NAME.test(name));
  if (named) return [named];
  const visible = channels.filter(({ name }) => name !== 'A');
  const names = visible.map(({ name }) => name).join(', ');
  if (visible.length === 1 || names === 'B, G, R') return visible;
  throw fileError(file, `has the channels ${names}; none is named Z or depth.`);
}

/** From the top down, in whichever order they are stored. */
function readBlocks(reader: ByteReader, { top, height, compression: { blockRows } }: ExrHeader): Uint8Array[] {
  const count = Math.ceil(height / blockRows);
  reader.take(count * BLOCK_OFFSET_BYTES);
  const blocks = Array.from({ length: count }, () => ({ row: reader.int32(), data: reader.take(reader.int32()) }));
  blocks.sort((first, second) => first.row - second.row);
  if (blocks.some(({ row }, index) => row !== top + index * blockRows))
    throw fileError(reader.file, 'is a damaged EXR: some of its rows are missing.');
  return blocks.map(({ data }) => data);
}

/** A negative count is followed by that many bytes, any other by one byte to repeat. */
function expandRuns(packed: Uint8Array, size: number): Uint8Array {
  const bytes = new Uint8Array(size);
  let written = 0;
  for (let at = 0; at < packed.length;) {
    const count = (packed[at++] << 24) >> 24;
    if (count < 0) bytes.set(packed.subarray(at, (at -= count)), written);
    else bytes.fill(packed[at++], written, written + count + 1);
    written += count < 0 ? -count : count + 1;
  }
  return bytes.subarray(0, written);
}

/** ZIP and RLE store the even bytes, then the odd ones, each as its difference from the one before. */
function undoPrediction(differences: Uint8Array): Uint8Array {
  const bytes = new Uint8Array(differences.length);
  const half = Math.ceil(bytes.length / 2);
  for (let at = 0, byte = 128; at < bytes.length; at++) {
    byte = (byte + differences[at] - 128) & 255;
    bytes[at < half ? 2 * at : 2 * (at - half) + 1] = byte;
  }
  return bytes;
}

/** What one step of a half's 11-bit significand is worth, by exponent. The last exponent holds infinity and NaN. */
const HALF_STEPS = new Float32Array(32).map((_, exponent) =>
  exponent === 31 ? NaN : 2 ** (Math.max(exponent, 1) - 25),
);

function readValue(view: DataView, at: number, { bytes, isInteger }: ExrChannel): number {
  if (bytes === 4) return isInteger ? view.getUint32(at, true) : view.getFloat32(at, true);
  const half = view.getUint16(at, true);
  const exponent = (half >> 10) & 31;
  return (half >> 15 ? -1 : 1) * ((half & 1023) + (exponent > 0 ? 1024 : 0)) * HALF_STEPS[exponent];
}
