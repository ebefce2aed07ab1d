// Pictures at a frame's size, to lay over its photo.
import type { LabelMap, Plane, Size } from '@depthcut/core/internal';
import { pack, pixelsOf, RAMP_LEVELS, rampColors } from './colors';

const WHITE = pack([255, 255, 255]);
const YELLOW = pack([255, 235, 60]);
const CLEAR = 0;

/** Values from `low` to `high` along a ramp. What is not a number is black. */
export function drawRamp(
  { width, height, values }: Plane,
  stops: readonly string[],
  low: number,
  high: number,
): ImageData {
  const picture = new ImageData(width, height);
  const [pixels, colors, black] = [pixelsOf(picture), rampColors(stops), pack([0, 0, 0])];
  const scale = RAMP_LEVELS / (high - low || 1);
  for (let pixel = 0; pixel < pixels.length; pixel++) {
    const level = Math.max(0, Math.min(RAMP_LEVELS - 1, (values[pixel] - low) * scale));
    pixels[pixel] = Number.isNaN(level) ? black : colors[Math.floor(level)];
  }
  return picture;
}

/** Each id in its packed colour. */
export function drawIds({ width, height }: Size, ids: ArrayLike<number>, colors: Uint32Array): ImageData {
  const picture = new ImageData(width, height);
  const pixels = pixelsOf(picture);
  for (let pixel = 0; pixel < pixels.length; pixel++) pixels[pixel] = colors[ids[pixel]];
  return picture;
}

/** Marks each pixel whose id differs from the one to its right or below it. */
export function outlineIds(picture: ImageData, ids: ArrayLike<number>, color = WHITE): ImageData {
  const { width, height } = picture;
  const pixels = pixelsOf(picture);
  for (let row = 0; row < height; row++) {
    const below = row + 1 < height ? width : 0;
    for (let pixel = row * width, last = pixel + width - 1; pixel <= last; pixel++) {
      if ((pixel < last && ids[pixel] !== ids[pixel + 1]) || ids[pixel] !== ids[pixel + below]) pixels[pixel] = color;
    }
  }
  return picture;
}

export function drawOutlines({ width, height, labels }: LabelMap, color: number): ImageData {
  return outlineIds(new ImageData(width, height), labels, color);
}

/** Its outline sets it apart from objects, whose outlines are white. */
export function drawMask(size: Size, mask: Uint8Array, color: number): ImageData {
  return outlineIds(drawIds(size, mask, Uint32Array.of(CLEAR, color)), mask, YELLOW);
}

/** Stripes a picture of what is not settled yet into the clear pixels of another. */
export function hatchUnder(picture: ImageData, under: ImageData): ImageData {
  const { width, height } = picture;
  const [pixels, source] = [pixelsOf(picture), pixelsOf(under)];
  const period = Math.max(4, Math.round(width / 80));
  for (let row = 0, pixel = 0; row < height; row++) {
    for (let column = 0; column < width; column++, pixel++) {
      if (pixels[pixel] === CLEAR && (row + column) % period < period / 2) pixels[pixel] = source[pixel];
    }
  }
  return picture;
}
