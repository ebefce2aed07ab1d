import type { Vector3 } from '@depthcut/core/internal';
import { asciiAt, viewOf } from '../input-file';

const ORIENTATION_TAG = 0x112;
const ENTRY_BYTES = 12;

/** Where the top of the picture lies in the stored image, for each EXIF orientation that moves it. */
const UP_OF_ORIENTATION: Record<number, Vector3 | undefined> = {
  3: [0, 1, 0],
  4: [0, 1, 0],
  5: [-1, 0, 0],
  6: [-1, 0, 0],
  7: [1, 0, 0],
  8: [1, 0, 0],
};

export function upOfOrientation(orientation = 1): Vector3 | undefined {
  return UP_OF_ORIENTATION[orientation];
}

/** The orientation in an EXIF block; 1, as stored, if it has none. */
export function readOrientation(exif: Uint8Array): number {
  if (exif.length < 8) return 1;
  const view = viewOf(exif);
  const little = asciiAt(exif, 0, 2) === 'II';
  const directory = view.getUint32(4, little);
  if (directory + 2 > exif.length) return 1;
  const end = Math.min(exif.length, directory + 2 + view.getUint16(directory, little) * ENTRY_BYTES);
  for (let entry = directory + 2; entry + ENTRY_BYTES <= end; entry += ENTRY_BYTES) {
    if (view.getUint16(entry, little) === ORIENTATION_TAG) return view.getUint16(entry + 8, little);
  }
  return 1;
}
