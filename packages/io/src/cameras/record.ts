// How a frame's camera, unit and encoding are kept with it in a dataset.
import { POSSIBLE_DISTANCES, USUAL_DISTANCES, type Camera } from '@depthcut/core/internal';
import type { MetricDepth, StoredDepth } from '../depth/stored-depth';
import { isWithin, type DepthOptions } from '../depth/unit';
import { isFloat } from '../images/raster';
import type { OutputFile } from '../outputs/layout';
import { encodeCamera, hasIntrinsics, type Calibration } from './calibration';

/** The camera under which a frame's files read as they did, whatever their names. Undefined if all was assumed. */
export function recordOf(
  given: Calibration | undefined,
  options: DepthOptions,
  camera: Camera,
  depth?: MetricDepth & Pick<StoredDepth, 'values'>,
): Calibration | undefined {
  const { up, depthCamera, depthToColor } = given ?? {};
  const depthEncoding = options.depthEncoding ?? given?.depthEncoding;
  const optics = hasIntrinsics(given) ? { ...camera, rectified: camera.distortion && false } : undefined;
  const statesUnit = depth && (options.depthUnit ?? given?.depthUnit);
  if (!(optics ?? up ?? depthCamera ?? depthEncoding ?? statesUnit)) return undefined;
  const depthConfirmed = depth && needsConfirming(depth) ? true : undefined;
  return { ...optics, depthUnit: depth?.unit.metres, depthConfirmed, depthEncoding, up, depthCamera, depthToColor };
}

/** Whether the unit would be doubted if a camera file merely stated it. */
function needsConfirming(depth: MetricDepth & Pick<StoredDepth, 'values'>): boolean {
  const { values, unit } = depth;
  const mayYield = isFloat(values) !== (unit.metres === 1);
  return (
    values.BYTES_PER_ELEMENT === 1 ||
    unit.metres > 1 ||
    !isWithin(depth, mayYield ? USUAL_DISTANCES : POSSIBLE_DISTANCES)
  );
}

export function sameRecord(first?: Calibration, second?: Calibration): boolean {
  const textOf = (camera?: Calibration): string => encodeCamera({ ...camera, standalone: undefined }).join();
  return textOf(first) === textOf(second);
}

/** The file that a frame needs in a dataset whose `camera.json` holds `shared`; none if that says the same. */
export function ownCameraFile(name: string, record?: Calibration, shared?: Calibration): OutputFile | undefined {
  if (sameRecord(record, shared)) return undefined;
  return { path: `cameras/${name}.json`, bytes: encodeCamera({ ...record, standalone: shared && true }) };
}
