import type { ClassList, LabelMap, Labelling } from '@depthcut/core';
import { toRgb, type Rgb } from '../dataset/palette';
import type { RgbImage } from '../images/raster';
import { drawLegend } from './legend';

const OBJECT_OUTLINE: Rgb = [255, 255, 255];
const SUPERPIXEL_OUTLINE: Rgb = [255, 235, 60];

/** The image tinted by class, with the objects outlined and a legend of the classes seen, largest first. */
export function drawOverlay(
  { width, height, color }: RgbImage,
  { labels, instances }: Pick<Labelling, 'labels'> & Partial<Pick<Labelling, 'instances'>>,
  classes: ClassList,
): RgbImage {
  const tints = new Map(classes.map((info) => [info.id, { info, rgb: toRgb(info.color), pixels: 0 }]));
  const tinted = new Uint8Array(color);
  for (let start = 0, end = 0; start < labels.length; start = end) {
    const id = labels[start];
    while (end < labels.length && labels[end] === id) end++;
    const tint = tints.get(id);
    if (!tint) continue;
    tint.pixels += end - start;
    const [red, green, blue] = tint.rgb;
    for (let at = 3 * start; at < 3 * end; at += 3) {
      tinted[at] = (tinted[at] + red) >> 1;
      tinted[at + 1] = (tinted[at + 1] + green) >> 1;
      tinted[at + 2] = (tinted[at + 2] + blue) >> 1;
    }
  }
  const overlay = { width, height, color: tinted };
  if (instances) outline(overlay, instances, OBJECT_OUTLINE);
  const seen = [...tints.values()].filter(({ pixels }) => pixels > 0).sort((a, b) => b.pixels - a.pixels);
  drawLegend(
    overlay,
    seen.map(({ info }) => info),
  );
  return overlay;
}

/** The image with its superpixels outlined. `map` is at the image's size. */
export function drawSuperpixels({ width, height, color }: RgbImage, map: LabelMap): RgbImage {
  const overlay = { width, height, color: new Uint8Array(color) };
  outline(overlay, map.labels, SUPERPIXEL_OUTLINE);
  return overlay;
}

function outline({ width, height, color }: RgbImage, ids: Uint16Array | Int32Array, [red, green, blue]: Rgb): void {
  for (let row = 0; row < height; row++) {
    const below = row + 1 < height ? width : 0;
    const last = (row + 1) * width - 1;
    for (let pixel = row * width; pixel <= last; pixel++) {
      if (ids[pixel] === ids[pixel + below] && (pixel === last || ids[pixel] === ids[pixel + 1])) continue;
      color[3 * pixel] = red;
      color[3 * pixel + 1] = green;
      color[3 * pixel + 2] = blue;
    }
  }
}
