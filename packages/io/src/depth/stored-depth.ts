import type { Size } from '@depthcut/core';
import { decodePcd, type OrganisedCloud } from '../clouds/pcd';
import { formatOf, type Format } from '../images/format';
import { decodeNetpbm } from '../images/netpbm';
import { decodePng, readPngHeader } from '../images/png';
import { greyChannel, type Codecs, type Raster, type Samples } from '../images/raster';
import { fileError, type InputFile } from '../input-file';
import { decodeExr } from './exr/exr';
import { decodeNpy } from './npy';

/** A depth map's numbers, before any unit is applied. */
export interface StoredDepth extends Size {
  readonly name: string;
  readonly format: Format;
  readonly values: Samples;
  /** The cloud whose z they are. */
  readonly cloud?: OrganisedCloud;
}

export const EXPORT_ADVICE =
  "Export the camera's raw depth as a 16-bit PNG, or as float TIFF, EXR or npy, with no colour map.";

export async function decodeStoredDepth(file: InputFile, codecs: Partial<Codecs> = {}): Promise<StoredDepth> {
  const { name } = file;
  const format = formatOf(file);
  if (!format) throw fileError(file, 'is not a depth map. Depth is read from PNG, TIFF, PGM, PFM, EXR, npy and PCD.');
  if (format === 'PCD') {
    const cloud = decodePcd(file);
    return { name, format, width: cloud.width, height: cloud.height, values: cloud.points[2], cloud };
  }
  const raster = await decodeRaster(file, format, codecs);
  const values = greyChannel(raster);
  if (!values) throw previewError(file, `a colour ${format}`);
  return { name, format, width: raster.width, height: raster.height, values };
}

async function decodeRaster(file: InputFile, format: Format, codecs: Partial<Codecs>): Promise<Raster> {
  switch (format) {
    case 'PNG':
      if (readPngHeader(file).indexed) throw previewError(file, 'an indexed-colour PNG');
      return decodePng(file, codecs);
    case 'TIFF':
      if (!codecs.decodeRaster) throw fileError(file, 'is TIFF, which cannot be read here. Save it as a 16-bit PNG.');
      return codecs.decodeRaster(file);
    case 'PGM':
    case 'PPM':
    case 'PFM':
      return decodeNetpbm(file);
    case 'EXR':
      return decodeExr(file);
    case 'npy':
      return decodeNpy(file);
    default:
      throw previewError(file, `a ${format} picture`);
  }
}

function previewError(file: InputFile, found: string): Error {
  return fileError(file, `is ${found}: a photo or a preview, not measured depth. ${EXPORT_ADVICE}`);
}
