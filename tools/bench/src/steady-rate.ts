import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

/** Start-up and compiling fall within this share of a run. */
const WARM_UP_SHARE = 0.25;

/** Frames a second after the warm-up, by the times at which `segment` wrote their labels to `out`. */
export function steadyRate(out: string): number {
  const folder = join(out, 'labels');
  const times = readdirSync(folder).map((name) => statSync(join(folder, name)).mtimeMs);
  const steady = times.sort((first, second) => first - second).slice(WARM_UP_SHARE * times.length);
  return (1000 * (steady.length - 1)) / (steady[steady.length - 1] - steady[0]);
}
