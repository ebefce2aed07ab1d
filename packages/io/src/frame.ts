import { InputError, type Camera, type Frame, type Size } from '@depthcut/core';
import { ASSUMED_FIELD_OF_VIEW, assumedCamera } from '@depthcut/geometry';
import { fitCamera, hasIntrinsics, type Calibration } from './cameras/calibration';
import { cameraOfCloud } from './clouds/cloud-camera';
import { alignDepth, type Alignment } from './depth/align';
import { decodeStoredDepth, type StoredDepth } from './depth/stored-depth';
import { toMetres, type DepthEncoding, type DepthUnit } from './depth/unit';
import { decodeColor, type ColorImage } from './images/color';
import { formatOf } from './images/format';
import { upOfOrientation } from './images/orientation';
import type { Codecs } from './images/raster';
import { fileError, type InputFile } from './input-file';

export interface DepthOptions {
  /** Metres in one stored step: stored numbers are multiplied by it. It overrides the camera's. */
  readonly depthUnit?: number;
  readonly depthEncoding?: DepthEncoding;
}

export interface FrameFiles extends DepthOptions {
  /** An image, or an organised point cloud that holds the depth too. */
  readonly color: InputFile;
  readonly depth?: InputFile;
  readonly camera?: Calibration;
}

export interface DepthReport {
  readonly unit: DepthUnit;
  /** In metres. */
  readonly median: number;
  /** The file, as in "16-bit PNG", and its size. */
  readonly stored: Size & { readonly format: string };
  readonly alignment: Alignment;
}

/** How a frame was understood. */
export interface FrameReport {
  /** The file, preset or cloud that the camera came from; absent if there was none. */
  readonly camera?: string;
  /** Absent in a colour-only frame. */
  readonly depth?: DepthReport;
  readonly warnings: readonly string[];
}

export interface ReportedFrame {
  readonly frame: Frame;
  readonly report: FrameReport;
}

export async function decodeFrame(files: FrameFiles, codecs: Codecs): Promise<ReportedFrame> {
  const { color, depth } = files;
  if (formatOf(color) === 'PCD' && !depth) return decodeCloud(files);
  try {
    // Colour is decoded on another thread meanwhile. A fault of the depth is told first.
    const image = decodeColor(color, codecs);
    image.catch(() => undefined);
    const stored = depth && (await decodeStoredDepth(depth, codecs));
    if (depth && sameBytes(color.bytes, depth.bytes))
      throw fileError(color, 'is given as both the colour and the depth.');
    return assembleFrame(files, await image, stored);
  } catch (error) {
    if (!(error instanceof InputError && depth && (await areSwapped(color, depth, codecs)))) throw error;
    throw new InputError(
      `${color.name} holds depth and ${depth.name} holds colour: they are swapped. Give the colour image first.`,
    );
  }
}

function sameBytes(first: Uint8Array, second: Uint8Array): boolean {
  return first.length === second.length && first.every((byte, at) => byte === second[at]);
}

async function decodeCloud(files: FrameFiles): Promise<ReportedFrame> {
  const stored = await decodeStoredDepth(files.color);
  const color = stored.cloud?.color;
  if (!color)
    throw fileError(stored, 'has no "rgb" or "rgba" field. Give its colour image first, then the cloud as depth.');
  return assembleFrame(files, { width: stored.width, height: stored.height, color }, stored);
}

function assembleFrame(files: FrameFiles, { orientation, ...image }: ColorImage, stored?: StoredDepth): ReportedFrame {
  const calibration = withCloudCamera(files.camera, stored);
  const { name } = files.color;
  const roughUp = upOfOrientation(orientation);
  const camera: Camera = {
    ...(hasIntrinsics(calibration) ? fitCamera(calibration, { ...image, name }) : assumedCamera(image)),
    ...(calibration?.up ? { up: calibration.up } : roughUp && { roughUp }),
  };
  const source = calibration && (calibration.name ?? 'the given camera');
  const warnings = [...(calibration?.warnings ?? []), ...(stored?.cloud?.warnings ?? [])];
  if (!stored) return { frame: { ...image, camera }, report: { camera: source, warnings } };

  if (!hasIntrinsics(calibration)) {
    if (stored.cloud)
      warnings.push(`${stored.name}: its points fit no pinhole camera with x right, y down and z forward.`);
    warnings.push(`No camera given: assuming ${ASSUMED_FIELD_OF_VIEW}° across the longer side. Set one with --camera.`);
  }
  const metric = toMetres(stored, statedUnit(files), files.depthEncoding ?? calibration?.depthEncoding);
  const { depth, alignment } = alignDepth(metric.metres, stored, { ...camera, name }, calibration);
  const { width, height, values } = stored;
  const format = `${values instanceof Float32Array ? 'float' : `${8 * values.BYTES_PER_ELEMENT}-bit`} ${stored.format}`;
  return {
    frame: { ...image, depth, camera },
    report: {
      camera: source,
      depth: { unit: metric.unit, median: metric.median, stored: { width, height, format }, alignment },
      warnings: [...warnings, ...metric.warnings],
    },
  };
}

/** A cloud's points show their own camera. */
function withCloudCamera(given?: Calibration, stored?: StoredDepth): Calibration | undefined {
  const fitted = stored?.cloud && !hasIntrinsics(given) && cameraOfCloud(stored.cloud);
  return fitted ? { name: 'the points of the cloud', ...given, ...fitted } : given;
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

/** As in "0.001 m (assumed)". */
export function describeUnit({ metres, source }: DepthUnit, camera?: string): string {
  return `${metres} m (${{ option: 'as given', camera: `from ${camera}`, assumed: 'assumed' }[source]})`;
}

/** The line that each run prints: the unit, its source and the median distance. */
export function describeDepth({ depth, camera }: FrameReport): string {
  if (!depth) return 'Colour only, no depth';
  return `Depth unit ${describeUnit(depth.unit, camera)}, median distance ${depth.median.toFixed(2)} m`;
}
