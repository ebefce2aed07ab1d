import type { Size, Truth } from '@depthcut/core/internal';

/** The truth of a new image whose pixels come from the old one's `sources`. Objects that are left out lose their numbers. */
export function sampleTruth(truth: Truth, sources: Int32Array, { width, height }: Size): Truth {
  const labels = new Uint16Array(sources.length);
  const objects = new Int32Array(sources.length);
  const numbers = new Int32Array(truth.objectCount + 1);
  let objectCount = 0;
  for (let pixel = 0; pixel < sources.length; pixel++) {
    const object = truth.objects[sources[pixel]];
    if (object !== 0 && numbers[object] === 0) numbers[object] = ++objectCount;
    objects[pixel] = numbers[object];
    labels[pixel] = truth.labels[sources[pixel]];
  }
  return { width, height, labels, objects, objectCount };
}
