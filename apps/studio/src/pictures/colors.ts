import type { ClassList } from '@depthcut/core/internal';
import { toRgb } from '@depthcut/io/internal';

/** An RGBA pixel as one number, as a `Uint32Array` over an `ImageData` reads it. */
export function pack([red, green, blue]: readonly number[], alpha = 255): number {
  return (red | (green << 8) | (blue << 16) | (alpha << 24)) >>> 0;
}

export function pixelsOf({ data }: ImageData): Uint32Array {
  return new Uint32Array(data.buffer);
}

/** How much of the photo a label hides, out of 255. */
export const LABEL_ALPHA = 150;

/** By class id; transparent for any other id. */
export function classColors(classes: ClassList, alpha?: number): Uint32Array {
  const colors = new Uint32Array((classes.at(-1)?.id ?? 0) + 1);
  for (const { id, color } of classes) colors[id] = pack(toRgb(color), alpha);
  return colors;
}

/** Evenly spaced colours, from low values to high ones. */
export const RAMPS = {
  distance: ['#ffe9a8', '#fb9a4b', '#d9476b', '#84299a', '#2b1a6b'],
  height: ['#3b1c6e', '#33638d', '#22a08a', '#7ad151', '#fde725'],
  strength: ['#06080d', '#3d4fb0', '#e0559a', '#ffb454', '#ffffff'],
  confidence: ['#e5383b', '#f78c3c', '#f6e27a', '#6cc5a1', '#1f6fb5'],
} as const;

export const RAMP_LEVELS = 256;

export function rampColors(stops: readonly string[]): Uint32Array {
  const colors = stops.map(toRgb);
  return Uint32Array.from({ length: RAMP_LEVELS }, (_, level) => {
    const position = (level / RAMP_LEVELS) * (stops.length - 1);
    const [low, high] = colors.slice(Math.floor(position));
    return pack(low.map((value, channel) => value + (high[channel] - value) * (position % 1)));
  });
}
