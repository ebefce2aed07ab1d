import type { Size } from '@depthcut/core/internal';
import { asciiAt, fileError, viewOf, type InputFile } from '../input-file';
import { checkHolds, checkSize } from '../limits';

export interface JpegHeader extends Size {
  /** Where the EXIF block lies. */
  readonly exif?: { readonly start: number; readonly end: number };
}

const MARKER = 0xff;
const APP1 = 0xe1;
const START_OF_SCAN = 0xda;
const END_OF_IMAGE = 0xd9;
const START_OF_FRAME = [0xc0, 0xc1, 0xc2, 0xc3, 0xc9, 0xca, 0xcb];
/** Each block of 8x8 pixels takes at least a bit. */
const MAX_PIXELS_A_BYTE = 512;
const EXIF_PREFIX = 'Exif\0\0';
/** Enough for a segment's marker, its length and a frame's size. */
const SEGMENT_HEAD_BYTES = 9;

/** Walks the segments. Browsers show half a JPEG without a word, so a missing end is caught here. */
export function readJpegHeader(file: InputFile): JpegHeader {
  const { bytes } = file;
  const view = viewOf(bytes);
  let size: Size = { width: 0, height: 0 };
  let exif: JpegHeader['exif'];
  for (let at = 2; at + SEGMENT_HEAD_BYTES <= bytes.length;) {
    const type = bytes[at + 1];
    if (bytes[at] !== MARKER || type === MARKER) {
      at++;
      continue;
    }
    const end = at + 2 + view.getUint16(at + 2);
    if (START_OF_FRAME.includes(type)) size = { width: view.getUint16(at + 7), height: view.getUint16(at + 5) };
    if (type === APP1 && asciiAt(bytes, at + 4, EXIF_PREFIX.length) === EXIF_PREFIX) {
      exif ??= { start: at + 4 + EXIF_PREFIX.length, end };
    }
    if (type === START_OF_SCAN) {
      checkSize(file, size);
      checkHolds(file, size, (size.width * size.height) / MAX_PIXELS_A_BYTE, bytes.length - end);
      if (endsAfter(bytes, end)) return { ...size, exif };
      break;
    }
    at = end;
  }
  throw fileError(file, `is cut off: this JPEG ends early, after ${bytes.length} bytes. Copy or save it again.`);
}

function endsAfter(bytes: Uint8Array, start: number): boolean {
  for (let at = bytes.length - 2; at >= start; at--) {
    if (bytes[at] === MARKER && bytes[at + 1] === END_OF_IMAGE) return true;
  }
  return false;
}
