import { InputError, type Camera, type Frame } from '@depthcut/core';
import { ASSUMED_FIELD_OF_VIEW, assumedCamera, fitCamera, type Calibration } from './cameras/calibration';
import { decodeStoredDepth, type StoredDepth } from './depth/stored-depth';
import { toMetres, type DepthEncoding, type DepthUnit } from './depth/unit';
import { decodeColor, type ColorImage } from './images/color';
import type { Codecs } from './images/raster';
import { fileError, type InputFile } from './input-file';
import { sameSize, sizeText } from './limits';

export interface DepthOptions {
  /** Metres in one stored step: stored numbers are multiplied by it. It overrides the camera's. */
  readonly depthUnit?: number;
  readonly depthEncoding?: DepthEncoding;
}

export interface FrameFiles extends DepthOptions {
  readonly color: InputFile;
  readonly depth?: InputFile;
  readonly camera?: Calibration;
}

/** How a frame was understood. */
export interface FrameReport {
  /** The camera file or preset; absent if the camera was assumed. */
  readonly camera?: string;
  /** Absent in a colour-only frame. The median is in metres. */
  readonly depth?: { readonly unit: DepthUnit; readonly median: number };
  readonly warnings: readonly string[];
}

export interface ReportedFrame {
  readonly frame: Frame;
  readonly report: FrameReport;
}

export async function decodeFrame(files: FrameFiles, codecs: Codecs): Promise<ReportedFrame> {
  try {
    const stored = files.depth && (await decodeStoredDepth(files.depth, codecs));
    return assembleFrame(files, await decodeColor(files.color, codecs), stored);
  } catch (error) {
    if (!(error instanceof InputError && files.depth && (await areSwapped(files.color, files.depth, codecs))))
      throw error;
    throw new InputError(
      `${files.color.name} holds depth and ${files.depth.name} holds colour: they are swapped. Give the colour image first.`,
    );
  }
}

function assembleFrame(files: FrameFiles, image: ColorImage, stored?: StoredDepth): ReportedFrame {
  const { width, height, color } = image;
  const calibration = files.camera;
  const source = calibration && (calibration.name ?? 'the given camera');
  const camera: Camera = {
    ...(calibration && source
      ? fitCamera(calibration, source, { width, height, name: files.color.name })
      : assumedCamera(image)),
    ...(calibration?.up && { up: calibration.up }),
  };
  const warnings = [...(calibration?.warnings ?? [])];
  if (!stored) return { frame: { width, height, color, camera }, report: { camera: source, warnings } };

  if (!calibration)
    warnings.push(`No camera given: assuming ${ASSUMED_FIELD_OF_VIEW}° across the longer side. Set one with --camera.`);
  if (!sameSize(stored, image))
    throw fileError(stored, `is ${sizeText(stored)}, but ${files.color.name} is ${sizeText(image)}.`);
  const { metres, unit, median, ...rest } = toMetres(
    stored,
    statedUnit(files),
    files.depthEncoding ?? calibration?.depthEncoding,
  );
  return {
    frame: { width, height, color, depth: metres, camera },
    report: { camera: source, depth: { unit, median }, warnings: [...warnings, ...rest.warnings] },
  };
}

function statedUnit({ depthUnit, camera }: FrameFiles): DepthUnit | undefined {
  if (depthUnit !== undefined) return { metres: depthUnit, source: 'option' };
  return camera?.depthUnit === undefined ? undefined : { metres: camera.depthUnit, source: 'camera' };
}

async function areSwapped(color: InputFile, depth: InputFile, codecs: Codecs): Promise<boolean> {
  const holdsDepth = (file: InputFile): Promise<boolean> =>
    decodeStoredDepth(file, codecs).then(
      ({ values }) => !(values instanceof Uint8Array),
      () => false,
    );
  const holdsColor = (file: InputFile): Promise<boolean> =>
    decodeColor(file, codecs).then(
      () => true,
      () => false,
    );
  return (await holdsDepth(color)) && !(await holdsDepth(depth)) && (await holdsColor(depth));
}

/** The line that each run prints: the unit, its source and the median distance. */
export function describeDepth({ depth, camera }: FrameReport): string {
  if (!depth) return 'Colour only, no depth';
  const source = { option: 'as given', camera: `from ${camera}`, assumed: 'assumed' }[depth.unit.source];
  return `Depth unit ${depth.unit.metres} m (${source}), median distance ${depth.median.toFixed(2)} m`;
}
