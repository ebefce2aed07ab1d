// What one more frame costs a worker, the command and Redis: the difference between a long run and a short one.
import { execFileSync } from 'node:child_process';
import type { RedisServer } from '@depthcut/testing/internal/node';
import { MACHINE, runDepthcut } from '../measure';
import { partOfSplit } from '../nyu';
import { scratchFolder } from '../places';
import { repeatedDataset, scaledFrames, smallModel } from '../scaled-frames';
import { writeTable } from '../table';
import { withQueue } from './queue';

const CORES = 2;
const SHORT_SHARE = 0.2;
const FULL_FRAMES = [30, 90];

/** CPU seconds and bytes through its sockets so far. */
function usageOf({ port }: RedisServer): { seconds: number; bytes: number } {
  const info = execFileSync('redis-cli', ['-p', String(port), 'info'], { encoding: 'utf8' });
  const field = (name: string): number => Number(new RegExp(`^${name}:(.+)$`, 'm').exec(info)?.[1]);
  return {
    seconds: field('used_cpu_sys') + field('used_cpu_user'),
    bytes: field('total_net_input_bytes') + field('total_net_output_bytes'),
  };
}

function workerSeconds(): number {
  const [short, long] = FULL_FRAMES.map(
    (count) =>
      runDepthcut(['segment', ...partOfSplit('val', count), '--out', scratchFolder(), '--workers', '1']).cpuSeconds,
  );
  return (long - short) / (FULL_FRAMES[1] - FULL_FRAMES[0]);
}

export async function timeCoordinator(frames = '2500'): Promise<void> {
  const [short, long] = [Math.ceil(SHORT_SHARE * Number(frames)), Number(frames)];
  const small = await scaledFrames();
  const model = smallModel(small);
  const [first, second] = await withQueue(CORES, CORES, (flags, redis) =>
    [short, long].map((count) => {
      const args = ['segment', repeatedDataset(small, count), '--out', scratchFolder(), '--model', model, ...flags];
      const before = usageOf(redis);
      const { cpuSeconds } = runDepthcut(args, CORES);
      const after = usageOf(redis);
      return { command: cpuSeconds, redis: after.seconds - before.seconds, bytes: after.bytes - before.bytes };
    }),
  );
  const perFrame = (key: keyof typeof first): number => (second[key] - first[key]) / (long - short);
  const worker = workerSeconds();
  const row = (name: string, seconds: number): string[] => [
    name,
    (1000 * seconds).toFixed(2),
    (worker / seconds).toFixed(0),
  ];
  writeTable('scaling.md', 'coordinator', [
    [MACHINE, 'CPU ms a frame', 'Workers that one core of it feeds'],
    ['A worker, with `nyu40` at 640×480', (1000 * worker).toFixed(0), ''],
    row('The command', perFrame('command')),
    row(`Redis (${(perFrame('bytes') / 1000).toFixed(1)} kB a frame, in and out)`, perFrame('redis')),
  ]);
}
