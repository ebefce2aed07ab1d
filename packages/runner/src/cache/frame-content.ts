import { resolveCamera, type FrameReference } from '@depthcut/io/node';
import { hashFile, hashOf } from './hash';

export interface FrameContent {
  /** A hash of all that makes the `Frame`: the files' bytes, the camera and the depth's unit. */
  readonly frame: string;
  /** The same with the names, which reports and samples depend on, and with the labels if they were asked for. */
  readonly whole: string;
}

/** Undefined where a file cannot be read. Reading the frame will then say why. */
export async function hashFrame(reference: FrameReference, labelled: boolean): Promise<FrameContent | undefined> {
  const { name, color, depth, labels, instances, depthUnit, depthEncoding } = reference;
  const hashes = (paths: (string | undefined)[]): unknown[] => paths.map((path) => path && hashFile(path));
  try {
    const camera = await resolveCamera(reference);
    const numbers = camera && { ...camera, name: undefined };
    const frame = hashOf(hashes([color, depth]), numbers, depthUnit, depthEncoding);
    const truth = labelled ? [labels, instances] : [];
    return { frame, whole: hashOf(frame, name, color, depth, camera, truth, hashes(truth)) };
  } catch {
    return undefined;
  }
}
