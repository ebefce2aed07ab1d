import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Side } from './turns';

/** Start-up and compiling fall within this share of a run. */
export const WARM_UP_SHARE = 0.25;

/** Frames a second after the warm-up, by the times at which `segment` wrote their labels to `out`. */
export function steadyRate(out: string, side?: Side): number {
  const folder = join(out, 'labels');
  const times = readdirSync(folder).map((name) => {
    const { mtimeMs } = statSync(join(folder, name));
    return side ? side.clock(mtimeMs) : mtimeMs / 1000;
  });
  const steady = times.sort((first, second) => first - second).slice(WARM_UP_SHARE * times.length);
  return (steady.length - 1) / (steady[steady.length - 1] - steady[0]);
}
