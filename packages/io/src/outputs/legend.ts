import type { ClassInfo, ClassList } from '@depthcut/core/internal';
import { toRgb } from '../dataset/palette';
import type { RgbImage } from '../images/raster';
import { drawable, renderText } from './text';

/** Text grows with an image whose longer side is above this. */
const BASE_SIDE = 640;
/** The share of the image's height that the legend may cover. */
const MAX_COVER = 0.25;
const MAX_NAME_LENGTH = 32;
const LIGHT_LUMA = 140;

/** A class keeps its chip from frame to frame. */
const chips = new WeakMap<ClassInfo, { scale: number; chip: RgbImage }>();

/** Draws each class's name on its colour along the bottom, in place. The last ones are left out if room runs short. */
export function drawLegend(image: RgbImage, classes: ClassList): void {
  const scale = Math.max(1, Math.max(image.width, image.height) / BASE_SIDE);
  const gap = Math.round(2 * scale);
  let left = gap;
  let bottom = image.height - gap;
  for (const info of classes) {
    const chip = chips.get(info)?.scale === scale ? chips.get(info)?.chip : undefined;
    const { width, height, color } = chip ?? createChip(info, scale);
    if (width + 2 * gap > image.width) continue;
    if (left + width + gap > image.width) [left, bottom] = [gap, bottom - height - gap];
    const top = bottom - height;
    if (top < (1 - MAX_COVER) * image.height) return;
    for (let row = 0; row < height; row++) {
      image.color.set(color.subarray(3 * row * width, 3 * (row + 1) * width), 3 * ((top + row) * image.width + left));
    }
    left += width + gap;
  }
}

function createChip(info: ClassInfo, scale: number): RgbImage {
  const ink = renderText(drawable(info.name.slice(0, MAX_NAME_LENGTH)) ?? `#${info.id}`, scale);
  const [padX, padY] = [Math.round(4 * scale), Math.round(2 * scale)];
  const [width, height] = [ink.width + 2 * padX, ink.height + 2 * padY];
  const ground = toRgb(info.color);
  const pen = 0.3 * ground[0] + 0.59 * ground[1] + 0.11 * ground[2] > LIGHT_LUMA ? 0 : 255;
  const color = new Uint8Array(3 * width * height).map((_, at) => ground[at % 3]);
  ink.values.forEach((amount, index) => {
    const pixel = (Math.floor(index / ink.width) + padY) * width + (index % ink.width) + padX;
    ground.forEach((level, channel) => (color[3 * pixel + channel] = level + amount * (pen - level)));
  });
  const chip = { width, height, color };
  chips.set(info, { scale, chip });
  return chip;
}
