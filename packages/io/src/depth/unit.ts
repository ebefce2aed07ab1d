// What a depth map's numbers mean. Every interface comes through here.
import {
  ConfigError,
  medianOfSorted,
  POSSIBLE_DISTANCES,
  sampleDepth,
  USUAL_DISTANCES,
  withHoles,
} from '@depthcut/core/internal';
import { withArena } from '@depthcut/kernels';
import type { Calibration } from '../cameras/calibration';
import { isFloat, type Samples } from '../images/raster';
import { kernels } from '../kernels';
import { checkMeasured, doubtError, emptyError, rivalsError } from './doubts';
import { decodeSteps, type DepthEncoding } from './encoding';
import type { DepthUnit, MetricDepth, StoredDepth } from './stored-depth';

export interface DepthOptions {
  /** Metres in one stored step: stored numbers are multiplied by it. It overrides the camera's. */
  readonly depthUnit?: number;
  readonly depthEncoding?: DepthEncoding;
}

type Range = readonly [near: number, far: number];

/** Metres, for the median under a unit that the user insists on. Beyond it lie millimetres taken for metres. */
const CONFIRMED_DISTANCES: Range = [0.005, 300];

export function isWithin({ median }: Pick<MetricDepth, 'median'>, [near, far]: Range): boolean {
  return median >= near && median <= far;
}

export function toMetres(stored: StoredDepth, options: DepthOptions, camera: Calibration = {}): MetricDepth {
  const encoding = options.depthEncoding ?? camera.depthEncoding;
  const isConfirmed = options.depthUnit !== undefined || camera.depthConfirmed === true;
  const values = decodeSteps(stored, encoding);
  const [unit, rival] = claimedUnits(stored, options, camera);
  const first = read(stored, values, unit);
  checkMeasured(stored, first, { encoding, isConfirmed });

  const stated = isConfirmed ? CONFIRMED_DISTANCES : POSSIBLE_DISTANCES;
  const ranges = unit.source === 'assumed' ? [USUAL_DISTANCES] : [camera.reach ?? USUAL_DISTANCES, stated];
  // The unit of the other kind of number has a claim only where the camera's fails.
  if (rival?.source === 'assumed' && isWithin(first, USUAL_DISTANCES)) return first;
  const readings = rival ? [first, read(stored, values, rival)] : [first];
  for (const range of ranges) {
    const fitting = readings.filter((reading) => isWithin(reading, range));
    if (fitting.length === 1) return fitting[0];
    if (fitting.length > 1) throw rivalsError(stored, fitting, camera);
  }
  throw doubtError(stored, first, !isConfirmed && isWithin(first, CONFIRMED_DISTANCES));
}

/**
 * The unit that goes first, and any that may stand in for it. One camera gives integer steps through one driver
 * and float metres through another, so its unit binds only the kind of number that it was meant for.
 */
function claimedUnits(
  { values, unit: usual }: StoredDepth,
  { depthUnit }: DepthOptions,
  camera: Calibration,
): [DepthUnit, DepthUnit?] {
  if (depthUnit !== undefined) return [{ metres: depthUnit, source: 'option' }];
  const assumed: DepthUnit = { metres: usual ?? (isFloat(values) ? 1 : 0.001), source: 'assumed' };
  if (camera.depthUnit === undefined) return [assumed];
  const unit: DepthUnit = { metres: camera.depthUnit, source: 'camera' };
  if (camera.depthConfirmed) return [unit];
  if (isFloat(values) !== (unit.metres === 1)) return [unit, assumed];
  return camera.rivalUnit ? [unit, { metres: camera.rivalUnit, source: 'camera' }] : [unit];
}

function read(stored: StoredDepth, values: Samples, unit: DepthUnit): MetricDepth {
  if (!(unit.metres > 0 && Number.isFinite(unit.metres))) {
    throw new ConfigError(`The depth unit must be a positive number of metres, such as 0.001, not ${unit.metres}.`);
  }
  const metres = scale(values, unit.metres);
  const median = medianOfSorted(sampleDepth(metres));
  if (median === undefined) throw emptyError(stored);
  return { metres, unit, median };
}

function scale(values: Samples, unit: number): Float32Array {
  return withArena((arena) => {
    const metres = arena.allocate(values.length);
    arena.view(Float32Array, metres, values.length).set(values);
    const greatest = kernels().scaleDepth(metres, values.length, unit);
    return withHoles(arena.take(Float32Array, metres, values.length), unit, greatest);
  });
}
