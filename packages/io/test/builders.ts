// Files that no library here writes.
import { bytesOf, SIZE } from './fixtures';

const int32 = (...values) => bytesOf(Int32Array.from(values));

/** One strip. `stored` is its bytes, little-endian. */
export function tiffBytes(stored, { bits, format, predictor = 1, photometric = 1 }, { width, height } = SIZE) {
  const tags = {
    256: width,
    257: height,
    258: bits,
    259: 1,
    262: photometric,
    273: 8,
    277: 1,
    278: height,
    279: stored.length,
    317: predictor,
    339: format,
  };
  const entries = Object.entries(tags).map(([tag, value]) =>
    Buffer.concat([bytesOf(Uint16Array.of(Number(tag), 3)), int32(1, value)]),
  );
  return Buffer.concat([
    Buffer.from('II*\0'),
    int32(8 + stored.length),
    stored,
    bytesOf(Uint16Array.of(entries.length)),
    ...entries,
    int32(0),
  ]);
}

/** Of a positive number that a half float holds exactly. */
export function halfBits(value) {
  const exponent = Math.floor(Math.log2(value));
  return ((exponent + 15) << 10) | ((value / 2 ** exponent - 1) * 1024);
}

export function bmpBytes(rgb, { width, height }, { bits = 24, topDown = false } = {}) {
  const rowBytes = 4 * Math.ceil((width * bits) / 32);
  const palette = Buffer.alloc(bits === 8 ? 1024 : 0);
  const pixels = Buffer.alloc(rowBytes * height);
  for (let pixel = 0; pixel < width * height; pixel++) {
    const [row, bgr] = [Math.floor(pixel / width), [...rgb.subarray(3 * pixel, 3 * pixel + 3)].reverse()];
    if (bits === 8) palette.set(bgr, 4 * pixel);
    pixels.set(
      bits === 8 ? [pixel] : bgr,
      rowBytes * (topDown ? row : height - 1 - row) + ((pixel % width) * bits) / 8,
    );
  }
  const header = int32(
    0,
    0,
    54 + palette.length,
    40,
    width,
    topDown ? -height : height,
    (bits << 16) | 1,
    0,
    0,
    0,
    0,
    0,
    0,
  );
  return Buffer.concat([Buffer.from('BM'), header, palette, pixels]);
}

/** Uncompressed floats. Each part has `channels` in alphabetical order, and perhaps a `name`, a `tile` and a `display` window. */
export function layeredExrBytes(parts, { width, height } = SIZE) {
  const attribute = (name, value) => [Buffer.from(`${name}\0type\0`), int32(value.length), value];
  const isMultiPart = parts.length > 1;
  const blocksOf = ({ channels, tile }, part) => {
    const [across, down] = tile ?? [width, 1];
    const blocks = [];
    for (let top = 0; top < height; top += down) {
      for (let left = 0; left < width; left += across) {
        const rows = Array.from({ length: Math.min(down, height - top) }, (_, row) => (top + row) * width);
        const values = rows.flatMap((row) =>
          Object.values(channels).flatMap((all) => all.slice(row + left, row + Math.min(width, left + across))),
        );
        const place = tile ? [left / across, top / down, 0, 0] : [top];
        blocks.push(
          Buffer.concat([
            int32(...(isMultiPart ? [part] : []), ...place, 4 * values.length),
            bytesOf(Float32Array.from(values)),
          ]),
        );
      }
    }
    return blocks;
  };
  const blocks = parts.map(blocksOf);
  const headers = parts.flatMap(({ name = '', channels, tile, display, compression = 0 }, part) => [
    ...attribute(
      'channels',
      Buffer.concat([
        ...Object.keys(channels).flatMap((key) => [Buffer.from(`${key}\0`), int32(2, 0, 1, 1)]),
        Buffer.of(0),
      ]),
    ),
    ...attribute('compression', Buffer.of(compression)),
    ...attribute('dataWindow', int32(0, 0, width - 1, height - 1)),
    ...(display ? attribute('displayWindow', int32(...display)) : []),
    ...(tile ? attribute('tiles', Buffer.concat([int32(...tile), Buffer.of(0)])) : []),
    ...(isMultiPart
      ? [
          ...attribute('name', Buffer.from(name)),
          ...attribute('type', Buffer.from(tile ? 'tiledimage' : 'scanlineimage')),
          ...attribute('chunkCount', int32(blocks[part].length)),
        ]
      : []),
    Buffer.of(0),
  ]);
  const flags = isMultiPart ? 0x1000 : parts[0].tile ? 0x200 : 0;
  return Buffer.concat([
    int32(20_000_630, 2 | flags),
    ...headers,
    Buffer.alloc(Number(isMultiPart) + 8 * blocks.flat().length),
    ...blocks.flat(),
  ]);
}
