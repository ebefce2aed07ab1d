import type { Frame, Size } from '@depthcut/core/internal';

/** Lenient, since JPEG rings beside the picture. */
const LEAST_WHITE = 225;
const WIDEST_BORDER = 0.025;
const PROBES_PER_SIDE = 15;

/**
 * The width in pixels of a thin white border around the whole picture, as registration leaves on NYU's frames; 0 if
 * there is none. It is the widest side's, with room for the blurred pixels next to it.
 */
export function whiteBorder({ width, height, color }: Size & Pick<Frame, 'color'>): number {
  const limit = Math.floor(WIDEST_BORDER * Math.min(width, height));
  const isWhite = (pixel: number): boolean =>
    Math.min(color[3 * pixel], color[3 * pixel + 1], color[3 * pixel + 2]) >= LEAST_WHITE;

  const sideWidth = (corner: number, along: number, length: number, inwards: number): number => {
    const runs = Array.from({ length: PROBES_PER_SIDE }, (_, probe) => {
      const start = corner + along * Math.floor(((probe + 0.5) * length) / PROBES_PER_SIDE);
      let run = 0;
      while (run < limit && isWhite(start + run * inwards)) run++;
      return run;
    });
    // A run that reaches the limit has met something white in the picture, and says nothing.
    return Math.min(...runs) === 0 ? 0 : Math.max(1, ...runs.filter((run) => run < limit));
  };

  const sides = [
    sideWidth(0, 1, width, width),
    sideWidth((height - 1) * width, 1, width, -width),
    sideWidth(0, width, height, 1),
    sideWidth(width - 1, width, height, -1),
  ];
  return sides.includes(0) ? 0 : Math.max(...sides) + 1;
}
