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

/** On a shared machine the two cores seldom have the same speed, so one worker is timed on each. */
const SETUPS = [[0], [1], [0, 1]];

async function timeSetup(side: Side, kind: string, cores: readonly number[], frames: number): Promise<Rates> {
  const segment = async (flags: string[]): Promise<Rates> => {
    const out = scratchFolder();
    const args = ['segment', ...partOfSplit('train', frames), '--out', out, ...flags];
    return { whole: frames / (await timeDepthcut(side, args, cores)), steady: steadyRate(out, side) };
  };
  return kind === 'Queue' ? withQueue(cores.length, cores, segment, side) : segment(['--workers', `${cores.length}`]);
}

export async function timeWorkers(framesPerWorker = '250'): Promise<void> {
  const rows = [];
  for (const kind of ['Threads', 'Queue']) {
    const [first, second, both] = await inTurns(
      SETUPS.map((cores) => (side: Side) => timeSetup(side, kind, cores, cores.length * Number(framesPerWorker))),
    );
    for (const [part, key] of [
      ['whole run', 'whole'],
      ['steady', 'steady'],
    ] as const) {
      const gain = (2 * both[key]) / (first[key] + second[key]);
      rows.push([
        `${kind}, ${part}`,
        ...[first, second, both].map((rates) => rates[key].toFixed(1)),
        `${gain.toFixed(2)}×`,
      ]);
    }
  }
  const header = [
    `Frames a second (${MACHINE})`,
    'One worker, first core',
    'One worker, second core',
    'Two workers',
    'Ratio to their mean',
  ];
  writeTable('scaling.md', 'workers', [header, ...rows]);
}
