// The stage alone beside PyTorch: its time, its memory, and how near its features are.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { MACHINE, onCores } from '../measure';
import { ROOT, scratchFolder } from '../places';
import { ratio, writeTable } from '../table';
import { IMAGES, timePeer, type Timing } from './peer';

const WIDTHS = { small: 384, base: 768 };
const SETTINGS = [{ precision: 32 }, {}, { side: 224 }, { side: 560 }, { side: 644 }];

function timeOurs(options: object): Timing & { features: string } {
  const features = join(scratchFolder(), 'features');
  const command = [process.execPath, join(ROOT, 'tools/bench/peers/dinov2.js'), JSON.stringify(options), features];
  const printed = execFileSync(...onCores(1, [...command, ...IMAGES]), { encoding: 'utf8' });
  return { ...(JSON.parse(printed) as Timing), features };
}

/** Over the patches' vectors of each block: the mean of all images, and that of the worst. */
function cosines(files: readonly string[], width: number): string {
  const [ours, theirs] = files.map((file) => new Float32Array(readFileSync(file).buffer));
  const sums = IMAGES.map(() => 0);
  const each = ours.length / width / IMAGES.length;
  for (let vector = 0; vector < ours.length / width; vector++) {
    const [a, b] = [ours, theirs].map((values) => values.subarray(vector * width, (vector + 1) * width));
    const dot = a.reduce((sum, value, at) => sum + value * b[at], 0);
    sums[Math.floor(vector / each)] += dot / Math.hypot(...a) / Math.hypot(...b) / each;
  }
  const mean = sums.reduce((sum, value) => sum + value) / sums.length;
  return `${mean.toFixed(4)}, ${Math.min(...sums).toFixed(4)}`;
}

export async function timeStage(): Promise<void> {
  const rows = [[MACHINE, 'A frame, ms', 'Speed', 'From cold, s', 'Peak, MB', 'Cosine: mean, worst frame']];
  for (const size of ['small', 'base'] as const) {
    const peer = await timePeer(size);
    const cells = ({ milliseconds, coldSeconds, peakBytes }: Timing): string[] => [
      milliseconds.toFixed(0),
      ratio(peer.milliseconds, milliseconds),
      coldSeconds.toFixed(1),
      (peakBytes / 1e6).toFixed(0),
    ];
    rows.push([`${size}: ${peer.version}`, ...cells(peer), '']);
    for (const setting of SETTINGS) {
      const ours = timeOurs({ size, ...setting });
      const name = Object.entries({ size, ...setting }).map(([key, value]) => `\`${key}: ${value}\``);
      const nearness = 'side' in setting ? '' : cosines([ours.features, peer.features], WIDTHS[size]);
      rows.push([name.join(', '), ...cells(ours), nearness]);
    }
  }
  writeTable('backbone.md', 'stage', rows);
}
