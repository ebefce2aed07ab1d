// A frame that a program hands to a pipeline gets the checks that files get.
import { medianOfSorted, POSSIBLE_DISTANCES, sampleDepth, withHoles } from '../data/depth';
import type { Camera, Frame } from '../data/frame';
import { InputError } from '../errors';
import { describeValue } from './values';

const REMEDY = 'createFrame from @depthcut/io makes a frame of other arrays';
/** As a share of the longer side: about 170° across. */
const SHORTEST_FOCAL_LENGTH = 0.03;
/** Enough to tell metres from millimetres. */
const SAMPLE_SIZE = 256;

/** The frame with 0 in every hole. The arrays that were given are left as they are. */
export function checkFrame(frame: Frame): Frame {
  const { width, height, color, camera } = (frame ?? {}) as Partial<Frame>;
  if (![width, height].every((side = 0) => Number.isInteger(side) && side > 0))
    throw new InputError(`The frame is ${width}x${height}. Its width and height must be positive whole numbers.`);
  checkPixels('color', color, ['Uint8Array', 'Uint8ClampedArray'], 3, frame, 'red, green and blue bytes');
  checkCamera(camera, frame);
  if (!frame.depth) return frame;
  checkPixels('depth', frame.depth, ['Float32Array'], 1, frame, 'metres');

  const depth = withHoles(frame.depth);
  const median = medianOfSorted(sampleDepth(depth, SAMPLE_SIZE));
  if (median === undefined) throw new InputError('The frame holds no depth: every pixel is a hole.');
  const [near, far] = POSSIBLE_DISTANCES;
  if ((median < near || median > far) && !frame.depthConfirmed) {
    throw new InputError(
      `The frame's depth must be in metres, but its median is ${Number(median.toPrecision(3))}. ` +
        `${REMEDY}: give it their depthUnit, such as 0.001 for millimetres.`,
    );
  }
  return depth === frame.depth ? frame : { ...frame, depth };
}

function checkPixels(
  part: string,
  values: Uint8Array | Float32Array | undefined,
  types: readonly string[],
  each: number,
  { width, height }: Frame,
  content: string,
): void {
  // By its tag, which an array from another realm has too.
  if (!values || !types.includes(values[Symbol.toStringTag])) {
    throw new InputError(
      `The frame's ${part} is ${describeValue(values)}, and must be a ${types[0]} of ${content}. ${REMEDY}.`,
    );
  }
  if (values.length !== each * width * height) {
    throw new InputError(
      `The frame's ${part} has ${values.length} values, but ${width}x${height} pixels of ${content} take ` +
        `${each * width * height}. ${REMEDY}.`,
    );
  }
}

function checkCamera(camera: Camera | undefined, { width, height }: Frame): void {
  if (camera?.width !== width || camera.height !== height) {
    const found = typeof camera === 'object' && camera ? `for ${camera.width}x${camera.height}` : describeValue(camera);
    throw new InputError(
      `The frame's camera is ${found}, and must be { width, height, fx, fy, cx, cy } for ${width}x${height} pixels. ` +
        'createFrame from @depthcut/io fits or assumes one.',
    );
  }
  for (const key of ['fx', 'fy', 'cx', 'cy'] as const) {
    const least = key.startsWith('f') ? SHORTEST_FOCAL_LENGTH * Math.max(width, height) : -Infinity;
    if (Number.isFinite(camera[key]) && camera[key] >= least) continue;
    throw new InputError(
      `The camera's ${key} is ${describeValue(camera[key])}, which suits no ${width}x${height} image. Give it in pixels.`,
    );
  }
  if (camera.up && !(camera.up.length === 3 && Math.hypot(...camera.up) > 0))
    throw new InputError("The camera's up must be a direction [x, y, z]. For a level camera it is [0, -1, 0].");
}
