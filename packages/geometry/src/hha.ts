import type { Products } from '@depthcut/core';
import { planeToFrame } from './resample';
import { DEGREE } from './vector';

const DISPARITY_AT_ONE_METRE = 310;
const ANGLE_OFFSET = 38;

/**
 * The HHA image of Gupta et al. (2014) at the frame's size, three bytes a pixel: disparity, height in centimetres, and
 * the angle in degrees between the normal and gravity, plus 38.
 */
export function encodeHha({
  frame,
  view,
  depth,
  normals,
  room,
  roomPoints,
}: Pick<Products, 'frame' | 'view' | 'depth' | 'normals' | 'room' | 'roomPoints'>): Uint8Array {
  const [upX, upY, upZ] = room.axes[1];
  const [x, y, z] = normals.fine;
  const channels = [
    depth.z.map((metres) => DISPARITY_AT_ONE_METRE / Math.max(metres, 1)),
    roomPoints[1].map((metres) => 100 * metres),
    x.map((_, pixel) => {
      const upwards = Math.min(Math.max(x[pixel] * upX + y[pixel] * upY + z[pixel] * upZ, -1), 1);
      return Math.acos(-upwards) / DEGREE + ANGLE_OFFSET;
    }),
  ];
  const bytes = new Uint8ClampedArray(3 * frame.width * frame.height);
  channels.forEach((plane, channel) => {
    const { values } = planeToFrame({ width: view.width, height: view.height, values: plane }, view, frame);
    for (let pixel = 0; pixel < values.length; pixel++) bytes[3 * pixel + channel] = values[pixel];
  });
  return new Uint8Array(bytes.buffer);
}
