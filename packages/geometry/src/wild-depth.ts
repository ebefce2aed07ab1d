import { sampleDepth } from '@depthcut/core/internal';

const SAMPLE_SIZE = 512;
/** The scene's bulk is all but this share of the pixels at each end. */
const TAIL = 0.05;
/** A distance this many times farther or nearer than the bulk is wild; beyond a room's reach in metres, less will do. */
const WILD_RATIO = 10;
const FAR_RATIO = 3;
const ROOM_REACH = 10.5;

/** Makes holes, in place, of a few distances far off the rest, such as stereo mismatches: they would stretch the room. */
export function dropWildDepth(depth: Float32Array): void {
  const sample = sampleDepth(depth, SAMPLE_SIZE);
  const tail = Math.floor(TAIL * sample.length);
  const [near, far] = [sample[tail], sample[sample.length - 1 - tail]];
  const [least, most] = [near / WILD_RATIO, Math.min(WILD_RATIO * far, Math.max(ROOM_REACH, FAR_RATIO * far))];
  for (let pixel = 0; pixel < depth.length; pixel++) {
    const distance = depth[pixel];
    if (distance > most || distance < least) depth[pixel] = 0;
  }
}
