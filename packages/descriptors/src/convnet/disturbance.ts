import type { Random } from '@depthcut/core/internal';
import type { ColumnScale } from '@depthcut/learn/internal';

/** At `jitter` 1: deviations in a channel's own units, and a chance. */
const GAIN_NOISE = 0.1;
const LEVEL_NOISE = 0.15;
const LEFT_OUT = 0.05;

/** Varies the gain and level of each of a frame's channels, and leaves a few out. */
export function disturbance(channels: number, jitter: number, random: Random): ColumnScale {
  const noise = (deviation: number): number => jitter * deviation * random.normal();
  const factors = new Float32Array(channels).map(() => (random.next() < jitter * LEFT_OUT ? 0 : 1 + noise(GAIN_NOISE)));
  return { factors, offsets: factors.map(() => noise(LEVEL_NOISE)) };
}
