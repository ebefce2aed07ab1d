import { ByteReader } from '../byte-reader';
import type { Raster } from '../images/raster';
import { damagedError, encodeText, fileError, joinBytes, type InputFile } from '../input-file';
import { checkHolds, checkSize, MAX_DEFLATE_RATIO } from '../limits';

interface Channel {
  readonly name: string;
  readonly type: number;
}

/** Rows in a block, for no compression, RLE, ZIPS, ZIP, PIZ and PXR24. The others are lossy. */
const BLOCK_ROWS = [1, 1, 1, 16, 32, 16];
const FIRST_SINGLE_TYPE_COMPRESSION = 4;
const TILED_DEEP_OR_MULTIPART = 0x1a00;
const [HALF, FLOAT] = [1, 2];
const DECODE_TO_FLOAT = 1015;
const DEPTH_NAME = /(^|\.)(z|depth)(\.[zv])?$/i;

/**
 * parse-exr does the decompression. It trusts its input and knows only the channels R, G, B and Y, so it is handed a
 * file rebuilt from the checked parts, with the depth channel named Y.
 */
export async function decodeExr(file: InputFile): Promise<Raster> {
  const reader = new ByteReader(file);
  const magic = reader.take(4);
  if (reader.int32() & TILED_DEEP_OR_MULTIPART)
    throw fileError(file, 'is a tiled, deep or multi-part EXR. Save it as plain scan lines.');
  const attribute = readAttributes(reader);
  const window = attribute('dataWindow');
  const [left, top, right, bottom] = [window.int32(), window.int32(), window.int32(), window.int32()];
  const size = { width: right - left + 1, height: bottom - top + 1 };
  checkSize(file, size);
  checkHolds(file, size, 2 * size.width * size.height, reader.remaining * MAX_DEFLATE_RATIO);
  const [compression] = attribute('compression').take(1);
  if (compression >= BLOCK_ROWS.length) throw fileError(file, 'is an EXR with lossy compression. Save it with ZIP.');
  const channels = nameDepthChannel(file, readChannels(attribute('channels')));
  if (compression >= FIRST_SINGLE_TYPE_COMPRESSION && channels.some(({ type }) => type !== channels[0].type)) {
    throw fileError(file, 'mixes half and float channels under PIZ or PXR24 compression. Save it with ZIP.');
  }
  const blocks = readBlocks(reader, top, size.height, BLOCK_ROWS[compression]);

  const channelList = channels.flatMap(({ name, type }) => [encodeText(`${name}\0`), integers(type, 0, 1, 1)]);
  const rebuilt = joinBytes([
    magic,
    integers(2),
    ...encodeAttribute('channels', 'chlist', joinBytes([...channelList, Uint8Array.of(0)])),
    ...encodeAttribute('compression', 'compression', Uint8Array.of(compression)),
    ...encodeAttribute('dataWindow', 'box2i', integers(left, top, right, bottom)),
    ...encodeAttribute('lineOrder', 'lineOrder', Uint8Array.of(0)),
    new Uint8Array(1 + 8 * blocks.length),
    ...blocks,
  ]);
  const { default: parseExr } = await import('parse-exr');
  try {
    const upsideDown = parseExr(rebuilt.buffer, DECODE_TO_FLOAT).data;
    const values = new Float32Array(upsideDown.length);
    const rowLength = values.length / size.height;
    for (let at = 0; at < values.length; at += rowLength) {
      values.set(upsideDown.subarray(at, at + rowLength), values.length - at - rowLength);
    }
    return { ...size, channels: rowLength / size.width, values };
  } catch (error) {
    throw damagedError(file, 'EXR', error);
  }
}

function readAttributes(reader: ByteReader): (name: string) => ByteReader {
  const attributes = new Map<string, ByteReader>();
  for (let name = reader.name(); name; name = reader.name()) {
    reader.name();
    attributes.set(name, reader.section(reader.int32()));
  }
  return (name) => {
    const value = attributes.get(name);
    if (!value) throw fileError(reader.file, `is a damaged EXR: its header has no "${name}".`);
    return value;
  };
}

function readChannels(reader: ByteReader): Channel[] {
  const channels: Channel[] = [];
  for (let name = reader.name(); name; name = reader.name()) {
    const [type, , sampleX, sampleY] = [reader.int32(), reader.int32(), reader.int32(), reader.int32()];
    if ((type !== HALF && type !== FLOAT) || sampleX !== 1 || sampleY !== 1) {
      throw fileError(reader.file, `has a channel, "${name}", that is not a half or a float at every pixel.`);
    }
    channels.push({ name, type });
  }
  return channels;
}

/** Depth is in a channel named for it, else in R, G and B alike, else in the only channel besides alpha. */
function nameDepthChannel(file: InputFile, channels: readonly Channel[]): readonly Channel[] {
  const visible = channels.filter(({ name }) => name !== 'A');
  const depth = channels.find(({ name }) => DEPTH_NAME.test(name)) ?? (visible.length === 1 ? visible[0] : undefined);
  if (depth) return channels.map((channel) => ({ ...channel, name: channel === depth ? 'Y' : 'other' }));
  const names = visible.map(({ name }) => name).join(', ');
  if (names !== 'B, G, R') throw fileError(file, `has the channels ${names}; none is named Z or depth.`);
  return channels;
}

/** Each block with its row and length, from the top down. */
function readBlocks(reader: ByteReader, top: number, height: number, blockRows: number): Uint8Array[] {
  const count = Math.ceil(height / blockRows);
  reader.take(8 * count);
  const blocks = Array.from({ length: count }, () => ({ row: reader.int32(), data: reader.take(reader.int32()) }));
  return blocks
    .sort((first, second) => first.row - second.row)
    .map(({ row, data }, index) => {
      if (row !== top + index * blockRows)
        throw fileError(reader.file, 'is a damaged EXR: some of its rows are missing.');
      return joinBytes([integers(row, data.length), data]);
    });
}

function encodeAttribute(name: string, type: string, value: Uint8Array): Uint8Array[] {
  return [encodeText(`${name}\0${type}\0`), integers(value.length), value];
}

function integers(...values: number[]): Uint8Array {
  return new Uint8Array(Int32Array.from(values).buffer);
}
