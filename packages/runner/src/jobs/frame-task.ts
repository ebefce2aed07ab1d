import type { FrameReference } from '@depthcut/io/node';

export interface FrameTask {
  readonly frame: FrameReference;
}
