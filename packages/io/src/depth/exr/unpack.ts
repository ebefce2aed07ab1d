import type { Size } from '@depthcut/core/internal';
import { damagedError, fileError, type InputFile } from '../../input-file';
import type { ExrPart } from './exr-header';
import { decompressPiz } from './piz';

type Unpack = (packed: Uint8Array, size: Size) => Uint8Array;

/** What turns a block of a part into its rows. Within a row, each channel's values lie together. */
export async function unpackerOf(file: InputFile, part: ExrPart): Promise<Unpack> {
  const { unzlibSync } = await import('fflate');
  const bytesIn = ({ width, height }: Size): number => width * height * part.pixelBytes;
  const lossless: Partial<Record<string, Unpack>> = {
    none: (packed) => packed,
    RLE: (packed, size) => undoPrediction(expandRuns(packed, bytesIn(size))),
    ZIP: (packed, size) => undoPrediction(unzlibSync(packed, { out: new Uint8Array(bytesIn(size)) })),
    PIZ: (bytes, size) => decompressPiz({ name: file.name, bytes }, { ...part, width: size.width }, size.height),
  };
  const unpack = lossless[part.compression];
  if (!unpack)
    throw fileError(
      file,
      `is an EXR with ${part.compression} compression, which is not read. Save it with ZIP or PIZ.`,
    );
  return (packed, size) => {
    try {
      // A block that would not have shrunk is stored as it is.
      const block = packed.length < bytesIn(size) ? unpack(packed, size) : packed;
      if (block.length === bytesIn(size)) return block;
    } catch (error) {
      throw damagedError(file, 'EXR', error);
    }
    throw fileError(file, 'is a damaged EXR: a block of its data has the wrong length.');
  };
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
