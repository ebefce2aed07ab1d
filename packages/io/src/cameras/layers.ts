// How several cameras come to one for a frame.
import { fileError } from '../input-file';
import { hasIntrinsics, type Calibration, type Optics, type Steps } from './calibration';

type Without<Part> = Record<keyof Part, undefined>;

/** What belongs together is replaced together. */
const NO_STEPS: Without<Steps> = {
  depthUnit: undefined,
  rivalUnit: undefined,
  reach: undefined,
  depthConfirmed: undefined,
};
const NO_OPTICS: Without<Optics> = {
  ...{ width: undefined, height: undefined, fx: undefined, fy: undefined, cx: undefined, cy: undefined },
  ...{ distortion: undefined, projection: undefined, rectified: undefined, strangeLens: undefined },
  ...{ modes: undefined, cropsToFit: undefined, listedDepthCamera: undefined },
};

/** A frame's own camera over its dataset's: what the first leaves out comes from the second. */
export function layCameraOver(own: Calibration, shared: Calibration): Calibration {
  if (own.standalone) return own;
  const stated = Object.fromEntries(Object.entries(own).filter(([, value]) => value !== undefined));
  return {
    ...shared,
    ...(hasIntrinsics(own) && NO_OPTICS),
    ...(own.depthUnit !== undefined && NO_STEPS),
    ...stated,
    name: `${own.name ?? 'the given camera'} over ${shared.name}`,
  };
}

/** The one camera of the colour image of this name. Each layer is laid over those before it. */
export function cameraOfFrame(image: string, layers: readonly (Calibration | undefined)[]): Calibration | undefined {
  let camera: Calibration | undefined;
  for (const layer of layers) {
    const own = layer?.frames ? entryOf(image, layer) : layer;
    if (own) camera = camera ? layCameraOver(own, camera) : own;
  }
  return camera;
}

/** A camera given for a run, over the one that a frame came with. That one's unit keeps its claim. */
export function layGivenCameraOver(given: Calibration, recorded: Calibration): Calibration {
  const camera = layCameraOver({ ...given, standalone: undefined }, recorded);
  const { depthUnit, depthConfirmed } = recorded;
  if (depthUnit === undefined || given.depthUnit === undefined) return camera;
  const agree = [given.depthUnit, given.rivalUnit].includes(depthUnit);
  return {
    ...camera,
    ...NO_STEPS,
    ...(agree ? { depthUnit, depthConfirmed } : { depthUnit: given.depthUnit, rivalUnit: depthUnit }),
  };
}

/** `000012.png`, `12` and `frame_0012.jpg` are one frame. */
export function frameKey(name: string): string {
  const stem = name.replace(/^.*[/\\]/, '').replace(/\.[a-z]\w*$/i, '');
  return /^\D*?0*(\d+)\D*$/.exec(stem)?.[1] ?? stem;
}

function entryOf(image: string, { name = 'The given camera', frames = {} }: Calibration): Calibration {
  const key = frameKey(image);
  if (Object.hasOwn(frames, key)) return { ...frames[key], name };
  const keys = Object.keys(frames);
  throw fileError(
    name,
    `holds ${keys.length} cameras, one for each frame (${keys.slice(0, 3).join(', ')}), but none for ${image}. ` +
      "Name the image by its frame's number, or give that frame's camera alone.",
  );
}
