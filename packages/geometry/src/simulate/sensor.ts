import type { Frame, Random, Size, Vector3 } from '@depthcut/core/internal';
import { resampleDepth } from '../resample';
import { noiseField } from './noise-field';

/** A Kinect measures inverse depth in steps of this size, in 1/m. */
const INVERSE_DEPTH_STEP = 0.00285;
/** Radians: the width of the window that it matches, over which its errors are alike. */
const NOISE_GRAIN = 0.01;

/** Adds errors that grow with the square of the distance. At `strength` 1 they reach one of a Kinect's steps. */
export function addDepthNoise(frame: Frame, random: Random, strength = 1): Frame {
  if (!frame.depth) return frame;
  const noise = noiseField(frame, NOISE_GRAIN * frame.camera.fx, random);
  const depth = frame.depth.slice();
  for (let pixel = 0; pixel < depth.length; pixel++) {
    const steps = Math.floor(1 / (depth[pixel] * INVERSE_DEPTH_STEP) + strength * noise[pixel] + 0.5);
    depth[pixel] = steps > 0 ? 1 / (steps * INVERSE_DEPTH_STEP) : 0;
  }
  return { ...frame, depth };
}

/** The depth as a sensor of `size` would give it, such as a phone's 256×192, brought back to the frame's size. */
export function coarsenDepth(frame: Frame, size: Size): Frame {
  return { ...frame, depth: frame.depth && resampleDepth(resampleDepth(frame.depth, frame, size), size, frame) };
}

/** The same picture of a scene that is `factor` times as large and as far. */
export function scaleDepth(frame: Frame, factor: number): Frame {
  if (!frame.depth) return frame;
  const depth = frame.depth.slice();
  for (let pixel = 0; pixel < depth.length; pixel++) depth[pixel] *= factor;
  return { ...frame, depth };
}

export interface Exposure {
  /** Factors on the stored red, green and blue. */
  readonly gains?: Vector3;
  readonly gamma?: number;
  /** 0 is grey and 1 is unchanged. */
  readonly saturation?: number;
}

export function changeExposure(frame: Frame, { gains = [1, 1, 1], gamma = 1, saturation = 1 }: Exposure): Frame {
  const [reds, greens, blues] = gains.map((gain) =>
    new Uint8ClampedArray(256).map((_, level) => 255 * gain * (level / 255) ** gamma),
  );
  const source = frame.color;
  const color = new Uint8ClampedArray(source.length);
  // In 256ths, so that the loop stays in whole numbers.
  const fading = Math.round(256 * (1 - saturation));
  for (let index = 0; index < source.length; index += 3) {
    const red = reds[source[index]];
    const green = greens[source[index + 1]];
    const blue = blues[source[index + 2]];
    const grey = (red + 2 * green + blue) >> 2;
    color[index] = red + ((fading * (grey - red) + 128) >> 8);
    color[index + 1] = green + ((fading * (grey - green) + 128) >> 8);
    color[index + 2] = blue + ((fading * (grey - blue) + 128) >> 8);
  }
  return { ...frame, color: new Uint8Array(color.buffer) };
}
