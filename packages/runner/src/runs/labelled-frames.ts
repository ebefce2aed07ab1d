import { InputError } from '@depthcut/core';
import type { Dataset, FrameReference } from '@depthcut/io/node';
import type { Observer } from './run-frames';

/** The frames that have a label file. Datasets are often labelled bit by bit, so the others only get a warning. */
export function labelledFrames({ folder, frames }: Dataset, observer?: Observer): FrameReference[] {
  const labelled = frames.filter(({ labels }) => labels !== undefined);
  const bare = frames.find(({ labels }) => labels === undefined);
  if (labelled.length === 0) throw new InputError(`${folder}: none of its frames has a file in labels/.`);
  if (bare) {
    const count = `${frames.length - labelled.length} of ${frames.length} frames`;
    observer?.warn?.(`${folder}: leaving out ${count}, such as "${bare.name}", with no file in labels/.`);
  }
  return labelled;
}
