import { InputError, type ClassList, type LabelMap, type Plane, type Size } from '@depthcut/core/internal';
import { toRgb } from '../dataset/palette';
import { encodePng } from '../images/encode-png';

const BYTE_IDS = 256;
const SHORT_IDS = 65_536;

/** Indexed by class id, in the classes' colours; 16-bit grey where an id is above 255. */
export function encodeLabels(
  { width, height, labels }: Size & { readonly labels: Uint16Array },
  classes: ClassList,
): Promise<Uint8Array> {
  const last = classes.reduce((highest, { id }) => Math.max(highest, id), 0);
  if (last >= BYTE_IDS) return encodeIds(labels, { width, height });
  const palette = new Uint8Array(3 * (last + 1));
  for (const { id, color } of classes) palette.set(toRgb(color), 3 * id);
  return encodePng({ width, height, channels: 1, values: new Uint8Array(labels) }, palette);
}

/** 16-bit grey. */
export function encodeIds(values: Uint16Array, { width, height }: Size): Promise<Uint8Array> {
  return encodePng({ width, height, channels: 1, values });
}

export async function encodeSuperpixels(map: LabelMap): Promise<Uint8Array> {
  if (map.count > SHORT_IDS) {
    throw new InputError(
      `${map.count} superpixels do not fit a 16-bit PNG, which holds ${SHORT_IDS}. Use --export npy.`,
    );
  }
  return encodeIds(new Uint16Array(map.labels), map);
}

/** Values from 0 to 1, such as boundaries or confidence, as 8-bit grey. */
export function encodeFractions({ width, height, values }: Plane): Promise<Uint8Array> {
  const levels = new Uint8ClampedArray(values.length);
  for (let pixel = 0; pixel < values.length; pixel++) levels[pixel] = 255 * values[pixel];
  return encodePng({ width, height, channels: 1, values: new Uint8Array(levels.buffer) });
}
