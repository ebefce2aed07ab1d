// The service's peak memory under the worst that callers can do, against the bound that docs/service.md states.
import { readFileSync } from 'node:fs';
import { MACHINE } from '../measure';
import { writeTable } from '../table';
import { Callers } from './callers';
import { CORES, startService } from './client';
import { frameForm, junkForm, LARGEST, ORDINARY, wire } from './hard-forms';

const MAX_BODY_MIB = 32;
const PLACES = 3 * CORES;
const EVERY_EXPORT = '/v1/segment?export=labels,overlay,objects,instances,confidence,ply,npy,hha';
const ALL_PROPOSALS = '/v1/propose?top=1000000';

function boundInMib(largeWorkers: number): number {
  return 300 + 400 * CORES + 1300 * largeWorkers + MAX_BODY_MIB * (PLACES + 2 * (CORES + largeWorkers));
}

function peakInMib(pid: number): number {
  return Math.round(Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]) / 1024);
}

function times(count: number, call: (index: number) => Promise<unknown>): Promise<unknown> {
  return Promise.all(Array.from({ length: count }, (_, index) => call(index)));
}

type Trial = (callers: Callers) => Promise<unknown>;

async function makeTrials(): Promise<[name: string, largeWorkers: number, trial: Trial][]> {
  const [flat, noisy] = [await frameForm(LARGEST, 'flat'), await frameForm(LARGEST, 'noisy')];
  const [ordinary, junk] = [await frameForm(ORDINARY, 'noisy'), await junkForm(MAX_BODY_MIB * 2 ** 20)];
  const upload = wire('/v1/segment', junk);
  const byteByByte = Buffer.concat([
    Buffer.from('POST /v1/segment HTTP/1.1\r\nHost: localhost\r\n'),
    Buffer.from(`Content-Type: ${junk.type}\r\nTransfer-Encoding: chunked\r\n\r\n`),
    Buffer.alloc(6 * 2 ** 20, '1\r\nx\r\n'),
  ]);
  const longHeader = wire('/health', undefined, `Cookie: ${'x'.repeat(16_000)}`);
  const pipelined = Buffer.concat(Array<Buffer>(2000).fill(wire('/openapi.json')));

  const readers: (form: typeof flat, count: number) => Trial = (form, count) => (callers) =>
    times(count, (index) => callers.read(index % 3 === 2 ? ALL_PROPOSALS : EVERY_EXPORT, form));
  const uploads: Trial = (callers) =>
    times(60, (index) => callers.send([upload, upload.subarray(0, -1), byteByByte][index % 3]));
  const connections: Trial = async (callers) => {
    for (let round = 0; round < 30; round++) {
      await times(100, (index) => callers.send(index % 10 === 0 ? pipelined : longHeader.subarray(0, -2)));
    }
  };
  const everything: (large: Trial[]) => Trial = (large) => async (callers) => {
    await readers(ordinary, 12)(callers);
    await Promise.all([readers(ordinary, 12), ...large, uploads, connections].map((trial) => trial(callers)));
    await uploads(callers);
  };
  return [
    ['None', 1, () => Promise.resolve()],
    ['One, for `ply,npy,hha` of a flat 4096×4096 frame', 1, (all) => all.read('/v1/segment?export=ply,npy,hha', flat)],
    ['Six that do not read its `ply`', 1, (all) => times(6, () => all.ignoreAnswer(wire('/v1/segment/ply', flat)))],
    ['One that reads it very slowly', 1, (all) => all.readSlowly(wire('/v1/segment/ply', flat))],
    ['Six, for every export or proposal of a noisy one', 1, readers(noisy, 6)],
    ['Twelve, for the same at 2048×1536', 1, readers(ordinary, 12)],
    ['60 uploads: of 32 MiB, stalled, or in one-byte chunks', 1, uploads],
    ['3,000 connections: with half a header, or 2,000 requests', 1, connections],
    ['The last four at once', 1, everything([readers(noisy, 6)])],
    ['The last three at once, with `--large-workers 0`', 0, everything([])],
  ];
}

export async function measureBound(): Promise<void> {
  const rows = [];
  for (const [name, largeWorkers, trial] of await makeTrials()) {
    const service = await startService(['--large-workers', `${largeWorkers}`]);
    const callers = new Callers(service.greeting);
    await trial(callers);
    const [peak, bound, signalledAt] = [peakInMib(service.pid), boundInMib(largeWorkers), performance.now()];
    await service.stop();
    rows.push([name, `${peak}`, `${bound}`, ((performance.now() - signalledAt) / 1000).toFixed(1)]);
    callers.leave();
    if (peak > bound) process.exitCode = 1;
  }
  const heading = [`Callers (${MACHINE})`, 'Peak, MiB', 'Bound', 'Seconds from SIGTERM to the end'];
  writeTable('service.md', 'bound', [heading, ...rows]);
}
