import type { Camera, NumericArray, Size, Vector3, View } from '@depthcut/core/internal';

/** Below this sine of the angle between `up` and the line of sight, the image has no top to speak of. */
const LEAST_LEAN = 0.25;

/** The clockwise quarter turns, 0 to 3, that bring `up` nearest to the top of the image. */
export function turnsToUpright(up: Vector3 | undefined): number {
  if (!up || Math.hypot(up[0], up[1]) < LEAST_LEAN * Math.hypot(...up)) return 0;
  return Math.round(Math.atan2(-up[0], -up[1]) / (Math.PI / 2)) & 3;
}

export function turnSize({ width, height }: Size, turns: number): Size {
  return turns & 1 ? { width: height, height: width } : { width, height };
}

/** A vector as the turned camera sees it. Here and below, turns are clockwise and may be negative. */
export function turnVector(vector: Vector3, turns: number): Vector3 {
  return turns & 3 ? turnVector([-vector[1], vector[0], vector[2]], turns - 1) : vector;
}

export function turnCamera(camera: Camera, turns: number): Camera {
  if ((turns & 3) === 0) return camera;
  const { width, height, fx, fy, cx, cy, up, distortion } = camera;
  const turned = {
    width: height,
    height: width,
    fx: fy,
    fy: fx,
    cx: height - 1 - cy,
    cy: cx,
    ...(distortion && { distortion }),
  };
  return turnCamera(up ? { ...turned, up: turnVector(up, 1) } : turned, turns - 1);
}

/** An image of `size`, with any number of values a pixel, turned. With no turn it is `values` itself. */
export function turnImage<Values extends NumericArray>(values: Values, size: Size, turns = 0): Values {
  if ((turns & 3) === 0) return values;
  const { width, height } = size;
  const channels = values.length / (width * height);
  const [corner, stepX, stepY] = [
    [(height - 1) * width, -width, 1],
    [height * width - 1, -1, -width],
    [width - 1, width, -1],
  ][(turns & 3) - 1];
  const target = turnSize(size, turns);
  const turned = values.slice() as Values;
  for (let y = 0, index = 0; y < target.height; y++) {
    for (let x = 0; x < target.width; x++) {
      const source = (corner + x * stepX + y * stepY) * channels;
      for (let channel = 0; channel < channels; channel++) turned[index++] = values[source + channel];
    }
  }
  return turned;
}

/** A direction or point of the view's camera, in the camera of the frame as stored. */
export function vectorToFrame({ turns = 0 }: Pick<View, 'turns'>, vector: Vector3): Vector3 {
  return turnVector(vector, -turns);
}
