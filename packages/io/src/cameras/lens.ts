import { lensStretch } from '@depthcut/geometry/internal';
import type { Intrinsics, Optics } from './calibration';
import type { Fields } from './fields';

const COEFFICIENT_KEYS = [
  'distortion_coefficients',
  'distortion_coeffs',
  'distortion_coeff',
  'dist_coeffs',
  'dist_coeff',
  'D',
  'coeffs',
  'dist',
  'distortion',
];
const TERMS = ['k1', 'k2', 'p1', 'p2', 'k3', 'k4', 'k5', 'k6'];
const STRANGE_MODEL = /fisheye|equi|kannala|omni|theta|^(ds|eucm|fov|mei)$/i;
/** Distortion that moves no pixel by more than this share of its distance from the centre is left out. */
const NEGLIGIBLE = 0.02;

/** The distortion that a mapping declares: in a list, under the terms' own keys, or in a mapping of them. */
export function readLens(fields: Fields, pinhole: Intrinsics, beside?: Fields): Optics {
  const models = ['distortion_model', 'camera_model', 'model'].map((key) => fields.text(key) ?? '');
  const model = models.find((name) => STRANGE_MODEL.test(name));
  if (model) return { strangeLens: `a fisheye lens ("${model}")` };
  const keysOf = (term: string): string[] => [term, `Camera.${term}`, `Camera1.${term}`];
  const named = [fields, fields.child('distortion'), beside].find((part) => part?.get(...keysOf('k1')) !== undefined);
  const terms = named ? TERMS.map((term) => named.number(...keysOf(term)) ?? 0) : fields.numbers(...COEFFICIENT_KEYS);
  const [, , p1 = 0, p2 = 0] = terms ?? [];
  // The most by which the tangential terms, which are not applied, move a point, as a share of its distance.
  if (3 * Math.hypot(p1, p2) * cornerRay(pinhole) ** 2 > NEGLIGIBLE)
    return { strangeLens: 'a strong tangential distortion' };
  return { distortion: terms && significantDistortion(terms, pinhole) };
}

export function significantDistortion(terms: readonly number[], pinhole: Intrinsics): number[] | undefined {
  const matters = [0.5, 0.75, 1].some(
    (share) => Math.abs(lensStretch(terms, share * cornerRay(pinhole)) - 1) > NEGLIGIBLE,
  );
  return matters ? terms.slice(0, TERMS.length) : undefined;
}

function cornerRay({ fx, fy, cx, cy }: Intrinsics): number {
  return Math.hypot(cx / fx, cy / fy);
}
