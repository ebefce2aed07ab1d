import type { Size } from '@depthcut/core';
import type { ByteReader } from '../../byte-reader';
import { fileError } from '../../input-file';
import { checkHolds, checkSize, MAX_DEFLATE_RATIO } from '../../limits';

export interface ExrChannel {
  readonly name: string;
  /** Of one value: 2 for a half, 4 for a float. */
  readonly bytes: number;
  readonly isInteger: boolean;
  /** The bytes, per pixel, of the channels before it. */
  readonly offset: number;
}

export interface ExrHeader extends Size {
  /** The number of the first row. */
  readonly top: number;
  readonly compression: (typeof COMPRESSIONS)[number];
  readonly channels: readonly ExrChannel[];
  readonly pixelBytes: number;
}

/** The lossless ones, by their code. */
const COMPRESSIONS = [
  { name: 'none', blockRows: 1 },
  { name: 'RLE', blockRows: 1 },
  { name: 'ZIP', blockRows: 1 },
  { name: 'ZIP', blockRows: 16 },
  { name: 'PIZ', blockRows: 32 },
] as const;
const TILED_DEEP_OR_MULTIPART = 0x1a00;
const [INTEGER, HALF] = [0, 1];
const MAX_CHANNELS = 64;

export function readExrHeader(reader: ByteReader): ExrHeader {
  const { file } = reader;
  reader.take(4);
  if (reader.int32() & TILED_DEEP_OR_MULTIPART)
    throw fileError(file, 'is a tiled, deep or multi-part EXR. Save it as plain scan lines.');
  const attribute = readAttributes(reader);
  const window = attribute('dataWindow');
  const [left, top, right, bottom] = [window.int32(), window.int32(), window.int32(), window.int32()];
  const size = { width: right - left + 1, height: bottom - top + 1 };
  checkSize(file, size);
  const compression = COMPRESSIONS.at(attribute('compression').take(1)[0]);
  if (!compression) throw fileError(file, 'is an EXR with lossy compression. Save it with ZIP or PIZ.');
  const channels = readChannels(attribute('channels'));
  const pixelBytes = channels.reduce((sum, { bytes }) => sum + bytes, 0);
  checkHolds(file, size, pixelBytes * size.width * size.height, reader.remaining * MAX_DEFLATE_RATIO);
  return { ...size, top, compression, channels, pixelBytes };
}

function readAttributes(reader: ByteReader): (name: string) => ByteReader {
  const attributes = new Map<string, ByteReader>();
  for (let name = reader.name(); name; name = reader.name()) {
    // Its type, which the name implies.
    reader.name();
    attributes.set(name, reader.section(reader.int32()));
  }
  return (name) => {
    const value = attributes.get(name);
    if (!value) throw fileError(reader.file, `is a damaged EXR: its header has no "${name}".`);
    return value;
  };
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
