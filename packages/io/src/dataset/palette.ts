export type Rgb = readonly [red: number, green: number, blue: number];

const GOLDEN_ANGLE = 137.508;
/** Saturation and lightness. Ids whose hues come close differ by 8, 13 or 21, and so get different tones. */
const TONES = [
  [0.85, 0.5],
  [0.6, 0.72],
  [0.8, 0.32],
  [0.35, 0.5],
  [1, 0.65],
];

/** A colour that depends on the id alone, so that a class looks the same in every frame and every run. */
export function defaultColor(id: number): string {
  const hue = (70 + id * GOLDEN_ANGLE) % 360;
  const [saturation, lightness] = TONES[(id + TONES.length - 1) % TONES.length];
  const channel = (offset: number): string => {
    const sector = (offset + hue / 30) % 12;
    const swing = saturation * Math.min(lightness, 1 - lightness);
    const level = lightness - swing * Math.max(-1, Math.min(sector - 3, 9 - sector, 1));
    return Math.round(255 * level)
      .toString(16)
      .padStart(2, '0');
  };
  return `#${channel(0)}${channel(8)}${channel(4)}`;
}

/** From `#rrggbb`. */
export function toRgb(color: string): Rgb {
  const packed = parseInt(color.slice(1), 16);
  return [packed >> 16, (packed >> 8) & 255, packed & 255];
}
