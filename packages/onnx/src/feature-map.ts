import { createMatrix, type DenseFeatures, type Size } from '@depthcut/core/internal';
import { cellCentres, resamplePlane } from '@depthcut/geometry/internal';

/** A grid of vectors that spans the image. Value `c` of cell `i` is at `i * cellStride + c * channelStride`. */
export interface FeatureMap extends Size {
  readonly channels: number;
  readonly values: Float32Array;
  readonly cellStride: number;
  readonly channelStride: number;
}

/** A class token and registers may come before the patches. More than this many means a wrong patch size. */
const MOST_EXTRA_TOKENS = 16;

/** Reads a convolutional map, laid out as the input was, or a transformer's tokens. */
export function toFeatureMap(
  values: Float32Array,
  shape: readonly number[],
  image: Size & { channelsLast: boolean; patch: number },
): FeatureMap {
  if (shape.length === 4 && image.channelsLast) {
    const [, height, width, channels] = shape;
    return { width, height, channels, values, cellStride: channels, channelStride: 1 };
  }
  if (shape.length === 4) {
    const [, channels, height, width] = shape;
    return { width, height, channels, values, cellStride: 1, channelStride: width * height };
  }
  if (shape.length !== 3) {
    throw new Error(
      `its output is [${shape.join(', ')}], which is no feature map. Export the backbone without its head, or name another "output".`,
    );
  }
  const [, tokens, channels] = shape;
  const [width, height] = [image.width, image.height].map((side) => Math.floor(side / image.patch));
  const extra = tokens - width * height;
  if (extra < 0 || extra > MOST_EXTRA_TOKENS) {
    throw new Error(`it gives ${tokens} tokens for ${width}×${height} patches. Set "patch" to its patch size.`);
  }
  return { width, height, channels, values: values.subarray(extra * channels), cellStride: channels, channelStride: 1 };
}

/** The map, interpolated about every `step` view pixels, so that regions smaller than its cells get vectors too. */
export function sampleFeatureMap(map: FeatureMap, view: Size, step: number): DenseFeatures {
  const grid = { width: Math.ceil(view.width / step), height: Math.ceil(view.height / step) };
  const vectors = createMatrix(grid.width * grid.height, map.channels);
  const plane = { width: map.width, height: map.height, values: new Float32Array(map.width * map.height) };
  for (let channel = 0; channel < map.channels; channel++) {
    for (let cell = 0; cell < plane.values.length; cell++) {
      plane.values[cell] = map.values[cell * map.cellStride + channel * map.channelStride];
    }
    const { values } = resamplePlane(plane, grid);
    for (let row = 0; row < vectors.rows; row++) vectors.values[row * map.channels + channel] = values[row];
  }
  return { vectors, pixels: cellCentres(grid, view), grid };
}
