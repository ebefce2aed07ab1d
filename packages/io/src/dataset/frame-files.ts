import type { ClassList, Frame, Truth } from '@depthcut/core/internal';
import { encodeCamera } from '../cameras/calibration';
import { encodePng } from '../images/encode-png';
import { encodeIds, encodeLabels } from '../outputs/images';
import type { OutputFile } from '../outputs/layout';
import { encodeClasses } from './classes';

const DEPTH_UNIT = 0.001;

interface FrameInMemory {
  readonly frame: Frame & { readonly depth: Float32Array };
  readonly truth: Truth;
  readonly classes: ClassList;
}

/** A labelled frame, such as the rendered room, as the files of a dataset folder. Depth is stored in millimetres. */
export async function datasetFiles(name: string, { frame, truth, classes }: FrameInMemory): Promise<OutputFile[]> {
  const { width, height, color, depth, camera } = frame;
  const steps = Uint16Array.from(depth, (metres) => Math.round(metres / DEPTH_UNIT));
  return [
    { path: `color/${name}.png`, bytes: await encodePng({ width, height, channels: 3, values: color }) },
    { path: `depth/${name}.png`, bytes: await encodeIds(steps, frame) },
    { path: `labels/${name}.png`, bytes: await encodeLabels(truth, classes) },
    { path: `instances/${name}.png`, bytes: await encodeIds(Uint16Array.from(truth.objects), frame) },
    { path: 'classes.csv', bytes: encodeClasses(classes) },
    { path: 'camera.json', bytes: encodeCamera({ ...camera, depthUnit: DEPTH_UNIT }) },
  ];
}
