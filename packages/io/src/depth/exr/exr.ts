// Written here because parse-exr knows no channel but R, G, B and Y, and can loop forever on damaged PIZ data.
import { sumOf } from '@depthcut/core/internal';
import { ByteReader } from '../../byte-reader';
import type { Raster } from '../../images/raster';
import { fileError, viewOf, type InputFile } from '../../input-file';
import { checkHolds, MAX_DEFLATE_RATIO } from '../../limits';
import { halfToFloat } from '../half-float';
import { readExrParts, type ExrChannel, type ExrPart, type Window } from './exr-header';
import { findDepth } from './exr-layers';
import { unpackerOf } from './unpack';

const BLOCK_OFFSET_BYTES = 8;
/** In centimetres. */
const UNREAL_DEPTH = /MovieRenderQueue_WorldDepth/;
const MAX_BLOCK_BYTES = 128 << 20;

/** The depth in an OpenEXR file with lossless compression. What its data does not cover is a hole. */
export async function decodeExr(file: InputFile): Promise<Raster & { unit?: number }> {
  const reader = new ByteReader(file);
  const { parts, isMultiPart } = readExrParts(reader);
  const { part, channels } = findDepth(file, parts);
  const { data, display, pixelBytes } = part;
  checkHolds(file, data, pixelBytes * data.width * data.height, reader.remaining * MAX_DEFLATE_RATIO);
  const unpack = await unpackerOf(file, part);
  const blocks = readBlocks(reader, parts, part, isMultiPart);
  const { width, height } = display;
  const values = new (channels[0].isInteger ? Uint32Array : Float32Array)(width * height * channels.length);

  for (const block of blocks) {
    if (block.width * block.height * pixelBytes > MAX_BLOCK_BYTES)
      throw fileError(file, 'has too many channels for its size. Save the depth alone.');
    const view = viewOf(unpack(block.packed, block));
    const [left, top] = [data.left + block.left - display.left, data.top + block.top - display.top];
    channels.forEach((channel, place) => {
      for (let row = Math.max(0, -top); row < Math.min(block.height, height - top); row++) {
        const start = block.width * (row * pixelBytes + channel.offset);
        for (let column = Math.max(0, -left); column < Math.min(block.width, width - left); column++) {
          const pixel = (top + row) * width + left + column;
          values[pixel * channels.length + place] = readValue(view, start + column * channel.bytes, channel);
        }
      }
    });
  }
  const unit = UNREAL_DEPTH.test(channels[0].name) ? 0.01 : undefined;
  return { width, height, channels: channels.length, values, unit };
}

/** Those of one part at its full size, placed within its data, in whichever order they are stored. */
function readBlocks(
  reader: ByteReader,
  parts: ExrPart[],
  wanted: ExrPart,
  isMultiPart: boolean,
): (Window & { packed: Uint8Array })[] {
  const count = sumOf(parts, ({ blockCount }) => blockCount);
  reader.take(count * BLOCK_OFFSET_BYTES);
  const { data, block } = wanted;
  const blocks = new Map<number, Window & { packed: Uint8Array }>();
  for (let index = 0; index < count; index++) {
    const part = parts[isMultiPart ? reader.int32() : 0] as ExrPart | undefined;
    const [column, row, ...levels] = part?.isTiled
      ? [reader.int32(), reader.int32(), reader.int32(), reader.int32()]
      : [0, (reader.int32() - data.top) / block.height];
    const packed = reader.take(reader.int32());
    const [left, top] = [column * block.width, row * block.height];
    const size = { width: Math.min(block.width, data.width - left), height: Math.min(block.height, data.height - top) };
    const isInside = Number.isInteger(row) && Math.min(left, top) >= 0 && Math.min(size.width, size.height) > 0;
    if (part === wanted && isInside && !levels.some(Boolean))
      blocks.set(top * data.width + left, { left, top, ...size, packed });
  }
  if (blocks.size === Math.ceil(data.width / block.width) * Math.ceil(data.height / block.height))
    return [...blocks.values()];
  throw fileError(reader.file, 'is a damaged EXR: some of its rows are missing.');
}

function readValue(view: DataView, at: number, { bytes, isInteger }: ExrChannel): number {
  if (bytes === 4) return isInteger ? view.getUint32(at, true) : view.getFloat32(at, true);
  return halfToFloat(view.getUint16(at, true));
}
