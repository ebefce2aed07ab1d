import type { Frame, Size, View } from '@depthcut/core/internal';
import { resampleColor, turnImage, turnSize } from '@depthcut/geometry/internal';

/** How a network wants its image. */
export interface ImageFormat {
  /** Of red, green and blue, on a scale of 0 to 1. */
  readonly mean: readonly number[];
  readonly deviation: readonly number[];
  readonly channelsLast?: boolean;
  /** Pixels along the frame's edges that are replaced by the next ones in. */
  readonly margin?: number;
}

export const IMAGENET = { mean: [0.485, 0.456, 0.406], deviation: [0.229, 0.224, 0.225] };

/** The whole frame, upright as the view is, at `size` and normalised. */
export function prepareImage(
  { frame, view: { turns = 0 } }: { frame: Frame; view: View },
  size: Size,
  { mean, deviation, channelsLast, margin }: ImageFormat,
): Float32Array {
  const pixels = size.width * size.height;
  const storedSize = turnSize(size, turns);
  const [pixelStride, channelStride] = channelsLast ? [3, 1] : [1, pixels];
  const image = new Float32Array(3 * pixels);
  resampleColor(frame, storedSize, margin).forEach((stored, channel) => {
    const plane = turnImage(stored, storedSize, turns);
    for (let pixel = 0; pixel < pixels; pixel++) {
      image[pixel * pixelStride + channel * channelStride] = (plane[pixel] / 255 - mean[channel]) / deviation[channel];
    }
  });
  return image;
}
