import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { DINOV2_WEIGHTS, IMAGENET, prepareImage, type Dinov2Options } from '@depthcut/backbone/internal';
import { createView, whiteBorder } from '@depthcut/geometry/internal';
import { readFrame } from '@depthcut/io/node';
import { defaultHost } from '@depthcut/presets';
import { runPeer } from '../measure';
import { framesOfSplit, spread } from '../nyu';
import { NYU, scratchFolder } from '../places';

/** What `dinov2.py` and `dinov2.js` print. */
export interface Timing {
  readonly milliseconds: number;
  /** From the start of the process to the end of its first frame. */
  readonly coldSeconds: number;
  readonly peakBytes: number;
}

export const IMAGES = spread(framesOfSplit('val'), 20).map((name) => join(NYU, 'color', `${name}.jpg`));

/** PyTorch, on the very input that the stage makes of each image. `features` is the file that holds its results. */
export async function timePeer(size: Dinov2Options['size']): Promise<Timing & { version: string; features: string }> {
  const [inputs, features] = ['inputs', 'features'].map((name) => join(scratchFolder(), name));
  for (const color of IMAGES) {
    const frame = await readFrame({ color });
    const format = { ...IMAGENET, margin: whiteBorder(frame) };
    const planes = prepareImage({ frame, view: createView(frame) }, { width: 448, height: 336 }, format);
    appendFileSync(inputs, new Uint8Array(planes.buffer));
  }
  const weights = (await (await defaultHost.get('assets')).fetch?.(DINOV2_WEIGHTS[size])) as string;
  return { ...runPeer<Timing & { version: string }>('dinov2.py', [weights, inputs, features]), features };
}
