import { fileURLToPath } from 'node:url';

/** Waves and checks, different in each colour. Its size is the network's input size, so it is not resampled. */
export function patternFrame(width, height) {
  const color = new Uint8Array(3 * width * height).map((_, at) => {
    const [x, y, channel] = [Math.floor(at / 3) % width, Math.floor(at / 3 / width), at % 3];
    const wave = Math.sin((x * (channel + 1)) / 23 + (y * y) / 900);
    return Math.round(110 + 70 * wave + 40 * ((Math.floor(x / 37) + Math.floor(y / (19 + 8 * channel))) % 2));
  });
  const camera = { width, height, fx: width, fy: width, cx: (width - 1) / 2, cy: (height - 1) / 2 };
  return { width, height, color, camera };
}

/** The stored features are those of the class token and of every `stride`-th patch. */
export const CASES = {
  tiny: { width: 84, height: 42, blocks: [3, 1], stride: 1 },
  small: { width: 448, height: 336, blocks: [9, 12], stride: 59 },
};

export const REFERENCE_FILE = fileURLToPath(new URL('features.safetensors', import.meta.url));
