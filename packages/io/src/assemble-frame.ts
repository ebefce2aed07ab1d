// From decoded colour and stored depth to a frame, for files, uploads and arrays alike.
import { USUAL_DISTANCES, type Camera, type Frame } from '@depthcut/core/internal';
import { ASSUMED_FIELD_OF_VIEW, assumedCamera } from '@depthcut/geometry/internal';
import { hasIntrinsics, type Calibration } from './cameras/calibration';
import { fitCamera } from './cameras/fit-camera';
import { cameraOfFrame } from './cameras/layers';
import { recordOf } from './cameras/record';
import { cameraOfCloud } from './clouds/cloud-camera';
import { alignDepth } from './depth/align';
import type { StoredDepth } from './depth/stored-depth';
import { isWithin, toMetres, type DepthOptions } from './depth/unit';
import type { FrameReport } from './frame-report';
import type { ColorImage } from './images/color';
import { upOfOrientation } from './images/orientation';
import { isFloat } from './images/raster';

export interface FrameSettings extends DepthOptions {
  readonly camera?: Calibration;
}

export interface ReportedFrame {
  readonly frame: Frame;
  readonly report: FrameReport;
  /** The camera under which these files read the same, whatever their names and with no option. Absent if none is needed. */
  readonly record?: Calibration;
}

export function assembleFrame(
  { name, orientation, width, height, color }: ColorImage & { readonly name: string },
  stored: StoredDepth | undefined,
  settings: FrameSettings,
): ReportedFrame {
  const given = cameraOfFrame(name, [settings.camera]);
  const calibration = withCloudCamera(given, stored);
  const image = { width, height, color };
  const roughUp = upOfOrientation(orientation);
  const camera: Camera = {
    ...(hasIntrinsics(calibration) ? fitCamera(calibration, { ...image, name }) : assumedCamera(image)),
    ...(calibration?.up ? { up: calibration.up } : roughUp && { roughUp }),
  };
  const source = calibration && (calibration.name ?? 'the given camera');
  if (!stored) {
    const report = { camera: source, warnings: [] };
    return { frame: { ...image, camera }, report, record: recordOf(given, settings, camera) };
  }

  const warnings = hasIntrinsics(calibration)
    ? []
    : [`No camera given: assuming ${ASSUMED_FIELD_OF_VIEW}° across the longer side. Set one with --camera.`];
  const metric = toMetres(stored, settings, calibration);
  const { metres, unit, median } = metric;
  const { depth, alignment } = alignDepth(metres, stored, { ...image, camera, name }, calibration);
  const { values } = stored;
  const format = `${isFloat(values) ? 'float' : `${8 * values.BYTES_PER_ELEMENT}-bit`} ${stored.format}`;
  // Well inside the pipeline's own limits, since its smaller sample may find another median.
  const isOdd = !isWithin(metric, USUAL_DISTANCES);
  return {
    frame: { ...image, depth, camera, ...(isOdd && { depthConfirmed: true }) },
    report: {
      camera: source,
      depth: { unit, median, stored: { width: stored.width, height: stored.height, format }, alignment },
      warnings,
    },
    record: recordOf(given, settings, camera, { ...metric, values }),
  };
}

/** A cloud's points show their own camera. */
function withCloudCamera(given?: Calibration, stored?: StoredDepth): Calibration | undefined {
  const fitted = stored?.cloud && !hasIntrinsics(given) && cameraOfCloud(stored, stored.cloud);
  return fitted ? { name: 'the points of the cloud', ...given, ...fitted } : given;
}
