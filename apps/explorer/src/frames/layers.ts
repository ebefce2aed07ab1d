import { decodeIds, toRgb } from '@depthcut/io/internal';
import type { Cell, Key, Layer, Picture } from '@depthcut/report/internal';
import { useEffect, useState } from 'react';
import { isMistake } from '../data/run';

export interface OpenLayer {
  readonly style: Layer['style'];
  readonly keys: readonly Key[];
  keyAt(pixel: number): Key | undefined;
}

export interface OpenPicture extends Pick<Picture, 'width' | 'height'> {
  readonly truth: OpenLayer;
  readonly prediction: OpenLayer;
  readonly error: OpenLayer;
}

const AREA_OPACITY = 185;
/** The brightness of an area's rim, which sets two objects of one class apart. */
const RIM_SHADE = 0.45;
/** In pixels. */
const HATCH = { spacing: 10, width: 2 };

async function openLayer({ style, ids: png, keys }: Layer): Promise<OpenLayer> {
  const bytes = Uint8Array.from(atob(png), (character) => character.charCodeAt(0));
  const { ids } = await decodeIds({ name: 'A picture in the report', bytes });
  const keyOf = new Map(keys.map((key) => [key.id, key]));
  return { style, keys, keyAt: (pixel) => keyOf.get(ids[pixel]) };
}

/** Pictures are decoded only while they are on the page. */
export function usePicture(picture?: Picture): OpenPicture | undefined {
  const [open, setOpen] = useState<{ source: Picture; layers: OpenPicture }>();
  useEffect(() => {
    if (!picture) return undefined;
    let isWanted = true;
    void Promise.all([picture.truth, picture.prediction, picture.error].map(openLayer)).then((layers) => {
      const [truth, prediction, error] = layers;
      if (isWanted) setOpen({ source: picture, layers: { ...picture, truth, prediction, error } });
    });
    return () => void (isWanted = false);
  }, [picture]);
  return open?.source === picture ? open?.layers : undefined;
}

export function paintLayer(image: ImageData, { style, keys, keyAt }: OpenLayer): void {
  const { width, height, data } = image;
  const colors = new Map(keys.map((key) => [key, toRgb(key.color)]));
  for (let pixel = 0; pixel < width * height; pixel++) {
    const key = keyAt(pixel);
    const color = key && colors.get(key);
    if (!color) continue;
    const [x, y] = [pixel % width, Math.floor(pixel / width)];
    const isRim = style === 'areas' && ((x > 0 && keyAt(pixel - 1) !== key) || (y > 0 && keyAt(pixel - width) !== key));
    const shade = isRim || (key.isFault && (x + y) % HATCH.spacing < HATCH.width) ? RIM_SHADE : 1;
    for (let channel = 0; channel < 3; channel++) data[4 * pixel + channel] = color[channel] * shade;
    data[4 * pixel + 3] = style === 'areas' && !isRim ? AREA_OPACITY : 255;
  }
}

/** The part of the error layer that a cell counts. Objects are only found or missed, whatever they were taken for. */
export function focusError(picture: OpenPicture, cell: Cell, countsPixels: boolean): OpenLayer {
  const { width, height, truth, prediction, error } = picture;
  const focused = Array.from({ length: width * height }, (_, pixel) => {
    const key = truth.keyAt(pixel)?.classId === cell.trueId ? error.keyAt(pixel) : undefined;
    const isCounted = countsPixels
      ? (prediction.keyAt(pixel)?.classId ?? 0) === cell.predictedId
      : Boolean(key?.isFault) === isMistake(cell);
    return isCounted ? key : undefined;
  });
  const seen = new Set(focused);
  return { style: error.style, keys: error.keys.filter((key) => seen.has(key)), keyAt: (pixel) => focused[pixel] };
}
