import type { Size } from '@depthcut/core/internal';
import { fileError, type InputFile } from '../input-file';
import { formatOf } from './format';
import { decodePng } from './png';
import { greyChannel, type Codecs } from './raster';

export interface IdImage extends Size {
  readonly ids: Uint16Array;
}

/** The ids in a grey or indexed PNG of any bit depth. */
export async function decodeIds(file: InputFile, codecs: Partial<Codecs> = {}): Promise<IdImage> {
  const format = formatOf(file);
  const remedy = 'Save the ids as a grey or indexed PNG.';
  if (format !== 'PNG') throw fileError(file, `is ${format ?? 'no image'}, not PNG. ${remedy}`);
  const raster = await decodePng(file, codecs);
  const grey = greyChannel(raster);
  if (!grey) throw fileError(file, `holds colours, not ids. ${remedy}`);
  return { width: raster.width, height: raster.height, ids: new Uint16Array(grey) };
}
