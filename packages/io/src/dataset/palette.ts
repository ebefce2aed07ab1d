export type Rgb = readonly [red: number, green: number, blue: number];

const LEVELS = [16, 56, 96, 136, 176, 216, 255];
/** Enough ids for colours to repeat only where they could not be told apart anyway. */
const PALETTE_SIZE = 251;

/** About how different two colours look, squared: red counts more in red tones, and blue more in the others. */
function difference([red, green, blue]: Rgb, other: Rgb): number {
  const redness = (red + other[0]) / 510;
  return (2 + redness) * (red - other[0]) ** 2 + 4 * (green - other[1]) ** 2 + (3 - redness) * (blue - other[2]) ** 2;
}

/** Each colour lies as far as it can from all before it, and from the black and white of legends and outlines. */
function spreadColors(): Rgb[] {
  const candidates = LEVELS.flatMap((red) => LEVELS.flatMap((green) => LEVELS.map((blue): Rgb => [red, green, blue])));
  let gaps = candidates.map((color) => Math.min(difference(color, [0, 0, 0]) / 2, difference(color, [255, 255, 255])));
  return Array.from({ length: PALETTE_SIZE }, () => {
    const farthest = candidates[gaps.indexOf(Math.max(...gaps))];
    gaps = gaps.map((gap, index) => Math.min(gap, difference(candidates[index], farthest)));
    return farthest;
  });
}

let palette: Rgb[] | undefined;

/** A colour that depends on the id alone, so that a class looks the same in every frame and every run. */
export function defaultColor(id: number): string {
  const color = (palette ??= spreadColors())[(id + PALETTE_SIZE - 1) % PALETTE_SIZE];
  return `#${color.map((level) => level.toString(16).padStart(2, '0')).join('')}`;
}

/** From `#rrggbb`. */
export function toRgb(color: string): Rgb {
  const packed = parseInt(color.slice(1), 16);
  return [packed >> 16, (packed >> 8) & 255, packed & 255];
}
