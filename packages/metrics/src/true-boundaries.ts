import type { Size, Truth } from '@depthcut/core/internal';

/** Gives each 0 the value of the nearest other pixel, where that is at most `steps` away along rows and columns. */
function spread(values: Int32Array, { width, height }: Size, steps: number): Int32Array {
  let now = values;
  for (let step = 0; step < steps; step++) {
    const before = now;
    now = before.slice();
    for (let y = 0, pixel = 0; y < height; y++) {
      for (let x = 0; x < width; x++, pixel++) {
        if (before[pixel] !== 0) continue;
        const beside = (x > 0 ? before[pixel - 1] : 0) || (x + 1 < width ? before[pixel + 1] : 0);
        now[pixel] = beside || (y > 0 ? before[pixel - width] : 0) || (y + 1 < height ? before[pixel + width] : 0);
      }
    }
  }
  return now;
}

export interface TrueBoundaries {
  /** 1 where the pixel to the right or below lies on another object. */
  readonly boundary: Uint8Array;
  /** Not 0 in and near the unlabelled areas, where nothing is scored. */
  readonly unknown: Int32Array;
}

/** People leave thin unlabelled seams between objects. Those up to `tolerance` pixels wide are closed from both sides. */
export function trueBoundaries(truth: Truth, tolerance: number): TrueBoundaries {
  const { width, height } = truth;
  const objects = spread(truth.objects, truth, Math.ceil(tolerance / 2));
  const boundary = new Uint8Array(objects.length);
  for (let y = 0, pixel = 0; y < height; y++) {
    for (let x = 0; x < width; x++, pixel++) {
      const own = objects[pixel];
      boundary[pixel] = Number(
        (x + 1 < width && objects[pixel + 1] !== own) || (y + 1 < height && objects[pixel + width] !== own),
      );
    }
  }
  const unlabelled = objects.map((object) => Number(object === 0));
  return { boundary, unknown: spread(unlabelled, truth, Math.ceil(tolerance)) };
}
