// From files to a frame.
import { InputError, type Size } from '@depthcut/core/internal';
import { assembleFrame, type FrameSettings, type ReportedFrame } from './assemble-frame';
import { decodeStoredDepth, type StoredDepth } from './depth/stored-depth';
import { decodeColor, type ColorImage } from './images/color';
import { formatOf } from './images/format';
import type { Codecs } from './images/raster';
import { fileError, type InputFile } from './input-file';

export interface FrameFiles extends FrameSettings {
  /** An image, or an organised point cloud that holds the depth too; or pixels that need no decoding. */
  readonly color: InputFile | (ColorImage & { readonly name: string });
  readonly depth?: InputFile | StoredDepth;
}

/** The share of a cloud's points that may have lost their colour. */
const FEW_COLORLESS = 0.01;

export async function decodeFrame(files: FrameFiles, codecs: Codecs): Promise<ReportedFrame> {
  const { color, depth, camera } = files;
  const { name } = color;
  if (isFile(color) && formatOf(color) === 'PCD' && !depth) return decodeCloud(color, files);
  const areFiles = isFile(color) && isFile(depth);
  // Colour is decoded on another thread meanwhile. A fault of the depth is told first.
  const image = isFile(color) ? decodeColor(color, codecs) : Promise.resolve(color);
  const imageEnded = image.catch(() => undefined);
  try {
    const rawSize = async (): Promise<Size> => (camera?.depthCamera?.width ? (camera.depthCamera as Size) : image);
    const stored = isFile(depth) ? await decodeStoredDepth(depth, codecs, rawSize) : depth;
    if (areFiles && sameBytes(color.bytes, depth.bytes))
      throw fileError(color, 'is given as both the colour and the depth.');
    return assembleFrame({ ...(await image), name }, stored, files);
  } catch (error) {
    // Or the colours of refused frames would pile up there.
    await imageEnded;
    if (!(error instanceof InputError && areFiles && (await areSwapped(color, depth, codecs)))) throw error;
    throw new InputError(
      `${name} holds depth and ${depth.name} holds colour: they are swapped. Give the colour image first.`,
    );
  }
}

function isFile(part?: object): part is InputFile {
  return part !== undefined && 'bytes' in part;
}

function sameBytes(first: Uint8Array, second: Uint8Array): boolean {
  return first.length === second.length && first.every((byte, at) => byte === second[at]);
}

async function decodeCloud(file: InputFile, settings: FrameSettings): Promise<ReportedFrame> {
  const stored = await decodeStoredDepth(file);
  const { name, width, height, cloud } = stored;
  const remedy = 'Give its colour image first, then the cloud as depth';
  if (!cloud?.color) throw fileError(file, `has no "rgb" or "rgba" field. ${remedy}.`);
  if (cloud.colorless > FEW_COLORLESS * width * height) {
    throw fileError(
      file,
      `the colour of ${cloud.colorless} points was written as "nan". ${remedy}, or save it as binary.`,
    );
  }
  return assembleFrame({ name, width, height, color: cloud.color }, stored, settings);
}

async function areSwapped(color: InputFile, depth: InputFile, codecs: Codecs): Promise<boolean> {
  const holdsDepth = async (file: InputFile): Promise<boolean> => {
    const stored = await decodeStoredDepth(file, codecs).catch(() => undefined);
    return stored !== undefined && !(stored.values instanceof Uint8Array);
  };
  if (!(await holdsDepth(color)) || (await holdsDepth(depth))) return false;
  return decodeColor(depth, codecs).then(Boolean, () => false);
}
