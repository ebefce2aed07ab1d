// Two workers beside one, on threads and on the queue.
import { timeDepthcut } from '../background';
import { MACHINE } from '../measure';
import { partOfSplit } from '../nyu';
import { scratchFolder } from '../places';
import { steadyRate } from '../steady-rate';
import { writeTable } from '../table';
import { inTurns, type Side } from '../turns';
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

export async function timeWorkers(framesPerWorker = '200'): Promise<void> {
  const rows = [];
  for (const kind of ['Threads', 'Queue']) {
    const all = await inTurns(
      SETUPS.map(({ workers, cores }) => (side: Side) => {
        const frames = workers * Number(framesPerWorker);
        const segment = async (flags: string[]): Promise<Rates> => {
          const out = scratchFolder();
          const args = ['segment', ...partOfSplit('train', frames), '--out', out, ...flags];
          return { whole: frames / (await timeDepthcut(side, args, cores)), steady: steadyRate(out, side) };
        };
        return kind === 'Queue' ? withQueue(workers, cores, segment, side) : segment(['--workers', `${workers}`]);
      }),
    );
    for (const [index, { workers, cores }] of SETUPS.entries()) {
      const cells = (['whole', 'steady'] as const).flatMap((key) => [
        all[index][key].toFixed(1),
        `${(all[index][key] / all[0][key]).toFixed(2)}×`,
      ]);
      rows.push([kind, `${workers}`, `${cores}`, ...cells]);
    }
  }
  const header = [MACHINE, 'Workers', 'Cores', 'Frames/s, whole run', 'Ratio', 'Frames/s, steady', 'Ratio'];
  writeTable('scaling.md', 'workers', [header, ...rows]);
}
