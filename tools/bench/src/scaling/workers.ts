// Two workers beside one, on threads and on the queue.
import { MACHINE, runDepthcut } from '../measure';
import { partOfSplit } from '../nyu';
import { scratchFolder } from '../places';
import { steadyRate } from '../steady-rate';
import { writeTable } from '../table';
import { withQueue } from './queue';

interface Rates {
  readonly whole: number;
  readonly steady: number;
}

const SETUPS = [
  { workers: 1, cores: 1 },
  { workers: 1, cores: 2 },
  { workers: 2, cores: 2 },
];

export async function timeWorkers(framesPerWorker = '100'): Promise<void> {
  const rows = [];
  for (const kind of ['Threads', 'Queue']) {
    let first: Rates | undefined;
    for (const { workers, cores } of SETUPS) {
      const frames = workers * Number(framesPerWorker);
      const segment = (flags: string[]): Rates => {
        const out = scratchFolder();
        const { seconds } = runDepthcut(['segment', ...partOfSplit('train', frames), '--out', out, ...flags], cores);
        return { whole: frames / seconds, steady: steadyRate(out) };
      };
      const rates = kind === 'Queue' ? await withQueue(workers, cores, segment) : segment(['--workers', `${workers}`]);
      first ??= rates;
      const [whole, steady] = [rates.whole / first.whole, rates.steady / first.steady].map(
        (gain) => `${gain.toFixed(2)}×`,
      );
      rows.push([kind, `${workers}`, `${cores}`, rates.whole.toFixed(1), whole, rates.steady.toFixed(1), steady]);
    }
  }
  const header = [MACHINE, 'Workers', 'Cores', 'Frames/s, whole run', 'Ratio', 'Frames/s, steady', 'Ratio'];
  writeTable('scaling.md', 'workers', [header, ...rows]);
}
