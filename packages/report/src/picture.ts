import type { Size } from '@depthcut/core/internal';
import { resampleColor, resampleLabels, resamplePlane } from '@depthcut/geometry';
import { countIds, encodeIds, type RgbImage } from '@depthcut/io/internal';
import { encodeJpeg } from '@depthcut/io/node';
import type { TallyContext } from '@depthcut/engine/internal';
import type { Key, Layer, Picture } from './format';
import type { Sketch, Sketches } from './tasks/task';

const LONGER_SIDE = 480;
const JPEG_QUALITY = 70;

function toBase64(bytes: Uint8Array): string {
  return Buffer.from(bytes).toString('base64');
}

/** Each pixel takes the highest id that it covers, so that no thin line is lost. */
function shrinkLines(ids: ArrayLike<number>, from: Size, to: Size): Uint16Array {
  const shrunk = new Uint16Array(to.width * to.height);
  for (let y = 0, pixel = 0; y < from.height; y++) {
    const row = Math.floor((y * to.height) / from.height) * to.width;
    for (let x = 0; x < from.width; x++, pixel++) {
      const target = row + Math.floor((x * to.width) / from.width);
      shrunk[target] = Math.max(shrunk[target], ids[pixel]);
    }
  }
  return shrunk;
}

function shrink({ style, ids }: Sketch, from: Size, to: Size): Uint16Array {
  if (style === 'lines') return shrinkLines(ids, from, to);
  const areas = resampleLabels(ids, from, to);
  if (style === 'areas') return new Uint16Array(areas);
  const isBorder = (id: number, pixel: number): boolean =>
    (pixel % to.width > 0 && areas[pixel - 1] !== id) || (pixel >= to.width && areas[pixel - to.width] !== id);
  return new Uint16Array(areas.map((id, pixel) => Number(isBorder(id, pixel))));
}

async function encodeLayer(sketch: Sketch, from: Size, to: Size): Promise<Layer> {
  const ids = shrink(sketch, from, to);
  const areas = countIds(ids);
  const areaOf = ({ id }: Key): number => areas[id] ?? 0;
  return {
    style: sketch.style === 'areas' ? 'areas' : 'lines',
    ids: toBase64(await encodeIds(ids, to)),
    keys: sketch.keys.filter(areaOf).sort((a, b) => areaOf(b) - areaOf(a)),
  };
}

async function encodePhoto(photo: RgbImage, { truth, crop }: TallyContext, size: Size): Promise<string> {
  const { width, height } = truth;
  const color = new Uint8ClampedArray(3 * size.width * size.height);
  resampleColor(photo, photo).forEach((plane, channel) => {
    const { values } = resamplePlane({ width, height, values: crop(plane) }, size);
    for (let pixel = 0; pixel < values.length; pixel++) color[3 * pixel + channel] = values[pixel];
  });
  return toBase64(await encodeJpeg({ ...size, color: new Uint8Array(color.buffer) }, JPEG_QUALITY));
}

/** The sketches are at the size of the context's truth, and `photo` is the whole frame. */
export async function encodePicture(sketches: Sketches, context: TallyContext, photo?: RgbImage): Promise<Picture> {
  const { truth } = context;
  const scale = Math.min(1, LONGER_SIDE / Math.max(truth.width, truth.height));
  const [width, height] = [truth.width, truth.height].map((length) => Math.max(1, Math.round(scale * length)));
  const size = { width, height };
  return {
    ...size,
    photo: photo && (await encodePhoto(photo, context, size)),
    truth: await encodeLayer(sketches.truth, truth, size),
    prediction: await encodeLayer(sketches.prediction, truth, size),
    error: await encodeLayer(sketches.error, truth, size),
  };
}
