import type { Random } from '@depthcut/core/internal';

export type Rgb = readonly [red: number, green: number, blue: number];

/** The colour, 0 to 255, of a solid at a point given in metres. */
export type Material = (x: number, y: number, z: number) => Rgb;

const PLANK_WIDTH = 0.11;
const PLANK_LENGTH = 1.3;

function hash(x: number, y: number): number {
  const mixed = Math.imul(Math.imul(x, 0x9e3779b1) ^ Math.imul(y + 0x632be5ab, 0x85ebca6b), 0xc2b2ae35);
  return (Math.imul(mixed ^ (mixed >>> 15), 0x27d4eb2f) >>> 0) / 2 ** 32;
}

function mix(from: number, to: number, share: number): number {
  return from + (to - from) * share;
}

/** Smooth noise from 0 to 1, with features about one unit wide. */
export function noise(x: number, y: number): number {
  const [column, row] = [Math.floor(x), Math.floor(y)];
  const ease = (share: number): number => share * share * (3 - 2 * share);
  const across = ease(x - column);
  const top = mix(hash(column, row), hash(column + 1, row), across);
  const bottom = mix(hash(column, row + 1), hash(column + 1, row + 1), across);
  return mix(top, bottom, ease(y - row));
}

function scale([red, green, blue]: Rgb, factor: number): Rgb {
  return [red * factor, green * factor, blue * factor];
}

function blend(from: Rgb, to: Rgb, share: number): Rgb {
  return [mix(from[0], to[0], share), mix(from[1], to[1], share), mix(from[2], to[2], share)];
}

export function paint(color: Rgb): Material {
  return (x, y, z) => scale(color, 0.98 + 0.04 * noise(3 * (x + z), 3 * y));
}

export function wood(color: Rgb): Material {
  return (x, y, z) => scale(color, 0.88 + 0.24 * noise(45 * (x + z), 4 * y + 2 * z));
}

export function planks(color: Rgb): Material {
  return (x, _y, z) => {
    const plank = Math.floor(x / PLANK_WIDTH);
    const piece = Math.floor(z / PLANK_LENGTH + hash(plank, 0));
    const seam = x / PLANK_WIDTH - plank < 0.05 ? 0.8 : 1;
    return scale(color, seam * (0.84 + 0.14 * hash(plank, piece) + 0.16 * noise(70 * x, 4 * z)));
  };
}

/** A printed cloth with soft folds. */
export function fabric(ground: Rgb, print: Rgb): Material {
  return (x, y, z) => {
    const pattern = Math.min(1, Math.max(0, 8 * (noise(13 * (x + y), 13 * (z - y)) - 0.6)));
    return scale(blend(ground, print, pattern), 0.8 + 0.3 * noise(5 * x + 2 * z, 3 * z + 7 * y));
  };
}

/** An abstract painting in three colours. */
export function painting(random: Random): Material {
  const [first, second, third] = Array.from({ length: 3 }, (): Rgb => {
    return [30 + random.below(200), 30 + random.below(170), 30 + random.below(170)];
  });
  return (x, y, z) => {
    const wash = blend(first, second, noise(7 * (x + z), 9 * y));
    return scale(noise(16 * (x + z) + 40, 16 * y) > 0.6 ? third : wash, 0.7 + 0.5 * noise(50 * (x + z), 50 * y));
  };
}
