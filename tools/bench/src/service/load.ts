// The service under four times the load that it can take, beside the command on the same frames.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { selectQuantile } from '@depthcut/geometry';
import { openDataset } from '@depthcut/io/node';
import { MACHINE, runDepthcut } from '../measure';
import { partOfSplit, spread } from '../nyu';
import { NYU, scratchFolder } from '../places';
import { steadyRate } from '../steady-rate';
import { percent, writeTable } from '../table';
import { CORES, encodeForm, segment, startService, type Form } from './client';

const OVERLOAD = 4;
const WARM_UP_SHARE = 0.25;

interface Exchange {
  readonly status: number;
  /** Both in milliseconds. */
  readonly sentAt: number;
  readonly took: number;
}

/** Sends at a fixed rate, whatever comes back. */
async function offer(url: string, forms: readonly Form[], perSecond: number, seconds: number): Promise<Exchange[]> {
  const start = performance.now();
  const now = (): number => performance.now() - start;
  const exchanges: Promise<Exchange>[] = [];
  for (let index = 0; index < perSecond * seconds; index++) {
    const early = (1000 * index) / perSecond - now();
    if (early > 0) await delay(early);
    const sentAt = now();
    exchanges.push(
      segment(url, forms[index % forms.length]).then((status) => ({ status, sentAt, took: now() - sentAt })),
    );
  }
  return Promise.all(exchanges);
}

function latencies(exchanges: readonly Exchange[]): string {
  const times = Float32Array.from(exchanges, ({ took }) => took);
  return [0.5, 0.99].map((quantile) => `${selectQuantile(times, quantile).toFixed(1)} ms`).join(', ');
}

export async function timeOverload(frames = '240', seconds = '20'): Promise<void> {
  const out = scratchFolder();
  const flags = ['--export', 'labels,objects', '--workers', `${CORES}`, '--out', out];
  runDepthcut(['segment', ...partOfSplit('val', Number(frames)), ...flags], CORES);
  const batchRate = steadyRate(out);

  const references = spread((await openDataset(NYU, { split: 'val' })).frames, Number(frames));
  const camera = readFileSync(join(NYU, 'camera.json'));
  const forms = await Promise.all(
    references.map(({ color, depth = '' }) =>
      encodeForm({ color: readFileSync(color), depth: readFileSync(depth), camera }),
    ),
  );
  const service = await startService();
  const all = await offer(service.greeting, forms, OVERLOAD * batchRate, Number(seconds));
  await service.stop();

  const steady = all.filter(({ sentAt }) => sentAt >= 1000 * WARM_UP_SHARE * Number(seconds));
  const span = (steady[steady.length - 1].sentAt - steady[0].sentAt) / 1000;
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
