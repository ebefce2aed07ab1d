import type { Size } from '@depthcut/core/internal';
import { thin } from './thin';

/** Thins a map at rising thresholds. Pixels are numbered on a grid with a blank margin, which thinning needs. */
export class LineTracer {
  readonly width: number;
  /** Marks the lines that were last traced. */
  readonly mask: Uint8Array;
  private readonly pixels: Int32Array;
  private readonly values: Float32Array;
  private count = 0;

  constructor(map: ArrayLike<number>, unknown: Int32Array, { width, height }: Size) {
    this.width = width + 2;
    this.mask = new Uint8Array(this.width * (height + 2));
    this.pixels = new Int32Array(map.length);
    this.values = new Float32Array(map.length);
    for (let y = 0, pixel = 0; y < height; y++) {
      for (let x = 0; x < width; x++, pixel++) {
        if (unknown[pixel]) continue;
        this.pixels[this.count] = (y + 1) * this.width + x + 1;
        this.values[this.count++] = map[pixel];
      }
    }
  }

  /** The same pixels, numbered as the map's. */
  withoutMargin(pixels: Int32Array): Int32Array {
    return pixels.map((pixel) => (Math.floor(pixel / this.width) - 1) * (this.width - 2) + (pixel % this.width) - 1);
  }

  trace(threshold: number): Int32Array {
    const { mask, pixels, values, count } = this;
    mask.fill(0);
    this.count = 0;
    for (let index = 0; index < count; index++) {
      if (values[index] < threshold) continue;
      mask[pixels[index]] = 1;
      pixels[this.count] = pixels[index];
      values[this.count++] = values[index];
    }
    return thin(mask, this.width, pixels.slice(0, this.count));
  }
}
