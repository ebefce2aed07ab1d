// Colour with no file around it, under the names of ROS's sensor_msgs/Image.

/** The bytes in a pixel, and where red, green and blue lie in it; for YUV, where Y, U and V lie in a pair of pixels. */
export const COLOR_ENCODINGS = {
  rgb8: { bytes: 3, offsets: [0, 1, 2] },
  bgr8: { bytes: 3, offsets: [2, 1, 0] },
  rgba8: { bytes: 4, offsets: [0, 1, 2] },
  bgra8: { bytes: 4, offsets: [2, 1, 0] },
  mono8: { bytes: 1, offsets: [0, 0, 0] },
  // These name OpenCV's types, whose order is blue, green, red.
  '8UC3': { bytes: 3, offsets: [2, 1, 0] },
  '8UC4': { bytes: 4, offsets: [2, 1, 0] },
  '8UC1': { bytes: 1, offsets: [0, 0, 0] },
  uyvy: { bytes: 2, offsets: [1, 0, 2] },
  yuyv: { bytes: 2, offsets: [0, 1, 3] },
  yuv422: { bytes: 2, offsets: [1, 0, 2] },
  yuv422_yuy2: { bytes: 2, offsets: [0, 1, 3] },
} as const;

export type ColorEncoding = keyof typeof COLOR_ENCODINGS;

/** Three bytes a pixel. `rgb8` is not copied. */
export function pixelsToRgb(pixels: Uint8Array | Uint8ClampedArray, encoding: ColorEncoding): Uint8Array {
  if (encoding === 'rgb8') return new Uint8Array(pixels.buffer, pixels.byteOffset, pixels.length);
  const { bytes, offsets } = COLOR_ENCODINGS[encoding];
  if (bytes === 2) return fromYuv(pixels, offsets);
  const [red, green, blue] = offsets;
  const rgb = new Uint8Array((3 * pixels.length) / bytes);
  for (let from = 0, to = 0; to < rgb.length; from += bytes, to += 3) {
    rgb[to] = pixels[from + red];
    rgb[to + 1] = pixels[from + green];
    rgb[to + 2] = pixels[from + blue];
  }
  return rgb;
}

/** By BT.601, with luma from 16 to 235, as OpenCV does. */
function fromYuv(pixels: ArrayLike<number>, [lumaAt, blueAt, redAt]: readonly number[]): Uint8Array {
  const rgb = new Uint8ClampedArray((3 * pixels.length) / 2);
  for (let from = 0, to = 0; to < rgb.length; from += 2, to += 3) {
    const luma = 1.164 * (pixels[from + lumaAt] - 16);
    const blue = pixels[(from & ~3) + blueAt] - 128;
    const red = pixels[(from & ~3) + redAt] - 128;
    rgb[to] = luma + 1.596 * red;
    rgb[to + 1] = luma - 0.813 * red - 0.391 * blue;
    rgb[to + 2] = luma + 2.018 * blue;
  }
  return new Uint8Array(rgb.buffer);
}
