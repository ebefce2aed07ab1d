import { encodeClasses, encodeIds, encodeLabels, encodePng, encodeText, type OutputFile } from '@depthcut/io';
import type { RenderedRoom } from '@depthcut/testing';

const DEPTH_UNIT = 0.001;

/** A rendered room as one frame of a dataset folder. */
export async function roomFiles(name: string, { frame, truth, classes }: RenderedRoom): Promise<OutputFile[]> {
  const { width, height, color, depth, camera } = frame;
  const steps = Uint16Array.from(depth, (metres) => Math.round(metres / DEPTH_UNIT));
  return [
    { path: `color/${name}.png`, bytes: await encodePng({ width, height, channels: 3, values: color }) },
    { path: `depth/${name}.png`, bytes: await encodeIds(steps, frame) },
    { path: `labels/${name}.png`, bytes: await encodeLabels(truth, classes) },
    { path: `instances/${name}.png`, bytes: await encodeIds(Uint16Array.from(truth.objects), frame) },
    { path: 'classes.csv', bytes: encodeClasses(classes) },
    { path: 'camera.json', bytes: encodeText(`${JSON.stringify({ ...camera, depthUnit: DEPTH_UNIT }, null, 2)}\n`) },
  ];
}
