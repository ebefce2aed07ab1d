// The service under four times the load that it can take, beside the command on the same frames.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { selectQuantile } from '@depthcut/geometry/internal';
import { openDataset } from '@depthcut/io/node';
import { timeDepthcut } from '../background';
import { MACHINE } from '../measure';
import { partOfSplit, spread } from '../nyu';
import { NYU, scratchFolder } from '../places';
import { steadyRate, WARM_UP_SHARE } from '../steady-rate';
import { percent, writeTable } from '../table';
import { inTurns, type Side } from '../turns';
import { CORES, encodeForm, segment, startService, type Form } from './client';

/** At least four, with room for the machine to speed up after the trial. */
const OVERLOAD = 4.5;
/** For a first run of the command, which sets the load. */
const TRIAL_FRAMES = 160;

interface Exchange {
  readonly status: number;
  /** Both in seconds. */
  readonly sentAt: number;
  readonly took: number;
}

/** Sends `count` requests at a fixed rate by the side's clock, whatever comes back. */
async function offer(side: Side, forms: readonly Form[], perSecond: number, count: number): Promise<Exchange[]> {
  const service = await startService([], CORES, side);
  const start = side.clock();
  const now = (): number => side.clock() - start;
  const exchanges: Promise<Exchange>[] = [];
  for (let index = 0; index < count; index++) {
    await side.hold(async () => {
      await delay(Math.max(1000 * (index / perSecond - now()), 0));
      const [form, sentAt] = [forms[index % forms.length], now()];
      exchanges.push(segment(service.greeting, form).then((status) => ({ status, sentAt, took: now() - sentAt })));
    });
  }
  const all = await Promise.all(exchanges);
  await service.stop();
  return all;
}

async function commandRate(side: Side, frames: number): Promise<number> {
  const out = scratchFolder();
  const flags = ['--export', 'labels,objects', '--workers', `${CORES}`, '--out', out];
  await timeDepthcut(side, ['segment', ...partOfSplit('train', frames), ...flags], CORES);
  return steadyRate(out, side);
}

function latencies(exchanges: readonly Exchange[]): string {
  const times = Float32Array.from(exchanges, ({ took }) => 1000 * took);
  return [0.5, 0.99].map((quantile) => `${selectQuantile(times, quantile).toFixed(1)} ms`).join(', ');
}

export async function timeOverload(frames = '600'): Promise<void> {
  const references = spread((await openDataset(NYU, { split: 'train' })).frames, Number(frames));
  const camera = readFileSync(join(NYU, 'camera.json'));
  const forms = await Promise.all(
    references.map(({ color, depth = '' }) =>
      encodeForm({ color: readFileSync(color), depth: readFileSync(depth), camera }),
    ),
  );
  const [trialRate] = await inTurns([(side) => commandRate(side, TRIAL_FRAMES)]);
  const [batchRate, all] = await inTurns([
    (side) => commandRate(side, Number(frames)),
    (side) => offer(side, forms, OVERLOAD * trialRate, OVERLOAD * Number(frames)),
  ]);

  const steady = all.slice(WARM_UP_SHARE * all.length);
  const span = steady[steady.length - 1].sentAt - steady[0].sentAt;
  const [served, refused] = [200, 503].map((wanted) => steady.filter(({ status }) => status === wanted));
  const rate = (exchanges: readonly Exchange[]): string => (exchanges.length / span).toFixed(1);
  writeTable('service.md', 'load', [
    [`${CORES} cores (${MACHINE})`, 'A second', 'Latency: median, 99th percentile'],
    ['`depthcut segment`', batchRate.toFixed(1), ''],
    ['Requests sent', rate(steady), ''],
    ['Answered', `${rate(served)} (${percent(served.length / span / batchRate)}% of the command)`, latencies(served)],
    ['Refused with 503', rate(refused), latencies(refused)],
    ['Anything else', `${steady.length - served.length - refused.length} in all`, ''],
  ]);
}
