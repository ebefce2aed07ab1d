import { sumOf, type Size } from '@depthcut/core/internal';
import type { ByteReader } from '../../byte-reader';
import { fileError } from '../../input-file';
import { checkSize } from '../../limits';

export interface ExrChannel {
  readonly name: string;
  /** Of one value: 2 for a half, 4 for a float. */
  readonly bytes: number;
  readonly isInteger: boolean;
  /** The bytes, per pixel, of the channels before it. */
  readonly offset: number;
}

export interface Window extends Size {
  readonly left: number;
  readonly top: number;
}

/** One of the images in a file. */
export interface ExrPart {
  readonly name: string;
  /** The pixels that are stored, and the picture that they lie in. */
  readonly data: Window;
  readonly display: Window;
  readonly compression: string;
  readonly isTiled: boolean;
  /** Of a tile, or of the scan lines that are packed together. */
  readonly block: Size;
  /** Blocks in the file, those of smaller copies included. */
  readonly blockCount: number;
  readonly channels: readonly ExrChannel[];
  readonly pixelBytes: number;
}

/** By their code, with the rows in a block. */
const COMPRESSIONS = [
  ['none', 1],
  ['RLE', 1],
  ['ZIP', 1],
  ['ZIP', 16],
  ['PIZ', 32],
  ['PXR24', 16],
  ['B44', 32],
  ['B44A', 32],
  ['DWAA', 32],
  ['DWAB', 256],
] as const;
const [TILED, DEEP, MULTI_PART] = [0x200, 0x800, 0x1000];
const [INTEGER, HALF] = [0, 1];
const MAX_CHANNELS = 512;

export function readExrParts(reader: ByteReader): { parts: ExrPart[]; isMultiPart: boolean } {
  reader.take(4);
  const flags = reader.int32();
  if (flags & DEEP) throw fileError(reader.file, 'is a deep EXR. Save it flat.');
  const isMultiPart = Boolean(flags & MULTI_PART);
  const parts = [readPart(reader, readAttributes(reader), flags)];
  for (let attributes; isMultiPart && (attributes = readAttributes(reader)).size > 0;)
    parts.push(readPart(reader, attributes, flags));
  return { parts, isMultiPart };
}

function readAttributes(reader: ByteReader): Map<string, ByteReader> {
  const attributes = new Map<string, ByteReader>();
  for (let name = reader.name(); name; name = reader.name()) {
    // Its type, which the name implies.
    reader.name();
    attributes.set(name, reader.section(reader.int32()));
  }
  return attributes;
}

function readPart({ file }: ByteReader, attributes: Map<string, ByteReader>, flags: number): ExrPart {
  const required = (name: string): ByteReader => {
    const value = attributes.get(name);
    if (!value) throw fileError(file, `is a damaged EXR: its header has no "${name}".`);
    return value;
  };
  const textOf = (name: string): string => new TextDecoder().decode(attributes.get(name)?.file.bytes);
  const data = readWindow(required('dataWindow'));
  const display = attributes.has('displayWindow') ? readWindow(required('displayWindow')) : data;
  const [compression, rows] = COMPRESSIONS.at(required('compression').take(1)[0]) ?? ['a newer', 1];
  const tiles = flags & TILED || textOf('type') === 'tiledimage' ? required('tiles') : undefined;
  const block = tiles ? { width: tiles.int32(), height: tiles.int32() } : { width: data.width, height: rows };
  checkSize(file, block);
  const hasLevels = tiles && (tiles.take(1)[0] & 15) > 0;
  if (hasLevels && !attributes.has('chunkCount'))
    throw fileError(file, 'is an EXR with mipmaps. Save it with one level.');
  const blockCount =
    attributes.get('chunkCount')?.int32() ??
    Math.ceil(data.width / block.width) * Math.ceil(data.height / block.height);
  const channels = readChannels(required('channels'));
  const pixelBytes = sumOf(channels, ({ bytes }) => bytes);
  const isTiled = Boolean(tiles);
  return { name: textOf('name'), data, display, compression, isTiled, block, blockCount, channels, pixelBytes };
}

function readWindow(box: ByteReader): Window {
  const [left, top, right, bottom] = [box.int32(), box.int32(), box.int32(), box.int32()];
  const window = { left, top, width: right - left + 1, height: bottom - top + 1 };
  checkSize(box.file, window);
  return window;
}

function readChannels(reader: ByteReader): ExrChannel[] {
  const channels: ExrChannel[] = [];
  for (let name = reader.name(), offset = 0; name; name = reader.name()) {
    const [type, , stepX, stepY] = [reader.int32(), reader.int32(), reader.int32(), reader.int32()];
    if (stepX !== 1 || stepY !== 1) throw fileError(reader.file, `has a channel, "${name}", that skips pixels.`);
    if (channels.length === MAX_CHANNELS)
      throw fileError(reader.file, `has more than ${MAX_CHANNELS} channels. Save the depth alone.`);
    const bytes = type === HALF ? 2 : 4;
    channels.push({ name, bytes, isInteger: type === INTEGER, offset });
    offset += bytes;
  }
  return channels;
}
