import type { Size } from '@depthcut/core/internal';
import { decodePcd, type OrganisedCloud } from '../clouds/pcd';
import { formatOf, type Format } from '../images/format';
import { decodeNetpbm } from '../images/netpbm';
import { decodePng, readPngHeader } from '../images/png';
import { greyChannel, isFloat, type Codecs, type Raster, type Samples } from '../images/raster';
import { asciiAt, fileError, type InputFile } from '../input-file';
import { decodeExr } from './exr/exr';
import { decodeRaw, decodeTable, looksLikeTable, rawTypeOf } from './headerless';
import { decodeNpy } from './npy';

/** A depth map's numbers, before any unit is applied. */
export interface StoredDepth extends Size {
  readonly name: string;
  readonly format: Format | 'raw' | 'CSV' | 'array';
  readonly values: Samples;
  /** Metres in a step, where the program that writes such files has a custom of its own. */
  readonly unit?: number;
  /** The cloud whose z they are. */
  readonly cloud?: OrganisedCloud;
}

export const EXPORT_ADVICE =
  "Export the camera's raw depth as a 16-bit PNG, or as float TIFF, EXR or npy, with no colour map.";

/** `rawSize` gives the size that depth with no header must have. */
export async function decodeStoredDepth(
  file: InputFile,
  codecs: Partial<Codecs> = {},
  rawSize?: () => Promise<Size>,
): Promise<StoredDepth> {
  const { name } = file;
  const signed = formatOf(file);
  // The first pixels of a raw file could pass for a signature.
  const isRaw = /\.raw$/i.test(name);
  const size = isRaw || !signed ? await rawSize?.() : undefined;
  if (size && (isRaw ? !signed || rawTypeOf(file, size) : rawTypeOf(file, size) && !looksLikeTable(file)))
    return { name, format: 'raw', ...decodeRaw(file, size) };
  const format = signed ?? (looksLikeTable(file) ? 'CSV' : undefined);
  if (!format) throw unknownError(file);
  if (format === 'PCD') {
    const cloud = decodePcd(file);
    return { name, format, width: cloud.width, height: cloud.height, values: cloud.points[2], cloud };
  }
  const raster = await decodeRaster(file, format, codecs);
  const values = greyChannel(raster) ?? onlyFilledChannel(raster);
  if (!values) throw previewError(file, `a colour ${format}`);
  return { name, format, width: raster.width, height: raster.height, values, unit: raster.unit };
}

async function decodeRaster(
  file: InputFile,
  format: Format | 'CSV',
  codecs: Partial<Codecs>,
): Promise<Raster & Pick<StoredDepth, 'unit'>> {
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
    case 'CSV':
      return decodeTable(file);
    default:
      throw previewError(file, `a ${format} picture`);
  }
}

/** Game engines render float depth into red and leave green and blue blank, or into alpha beside the picture. */
function onlyFilledChannel({ channels, values }: Raster): Samples | undefined {
  if (!isFloat(values)) return undefined;
  const plane = (channel: number): Float32Array =>
    new Float32Array(values.length / channels).map((_, pixel) => values[pixel * channels + channel]);
  const isBlank = (channel: number): boolean => plane(channel).every((value) => value === 0 || value === 1);
  if (isBlank(1) && isBlank(2)) return plane(0);
  const alpha = channels === 4 ? plane(3) : undefined;
  return alpha && alpha.reduce((count, value) => count + Number(value > 1), 0) > alpha.length / 2 ? alpha : undefined;
}

function unknownError(file: InputFile): Error {
  if (asciiAt(file.bytes, 0, 11) === 'Frame Info:')
    return fileError(file, "is the RealSense Viewer's metadata. The depth is in the .raw file beside it.");
  return fileError(file, 'is not a depth map. Depth is read from PNG, TIFF, PGM, PFM, EXR, npy, PCD, raw and CSV.');
}

function previewError(file: InputFile, found: string): Error {
  return fileError(file, `is ${found}: a photo or a preview, not measured depth. ${EXPORT_ADVICE}`);
}

export interface DepthUnit {
  /** What one stored step is worth. */
  readonly metres: number;
  readonly source: 'option' | 'camera' | 'assumed';
}

/** A depth map as it reads in one unit. */
export interface MetricDepth {
  /** 0 where nothing was measured. */
  readonly metres: Float32Array;
  readonly unit: DepthUnit;
  /** In metres, over the measured pixels. */
  readonly median: number;
}
