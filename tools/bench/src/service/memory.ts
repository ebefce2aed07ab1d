// The service's memory over thousands of requests, with more callers than it has room for.
import { setTimeout as delay } from 'node:timers/promises';
import { MACHINE } from '../measure';
import { scaledFrames, smallModel } from '../scaled-frames';
import { writeTable } from '../table';
import { encodeForm, segment, startService } from './client';

const CALLERS = 8;
const READINGS = 5;
const PAUSE_AFTER_REFUSAL_MS = 100;

async function residentMegabytes(url: string): Promise<string> {
  const metrics = await (await fetch(`${url}/metrics`)).text();
  return (Number(/^process_resident_memory_bytes (\d+)/m.exec(metrics)?.[1]) / 1e6).toFixed(0);
}

export async function measureMemory(requests = '5000'): Promise<void> {
  const small = await scaledFrames();
  const forms = await Promise.all(small.map(({ color, depth, camera }) => encodeForm({ color, depth, camera })));
  const service = await startService(['--model', smallModel(small)]);
  const url = service.greeting;
  let [taken, refused] = [0, 0];
  const callUntil = async (total: number): Promise<void> => {
    while (taken < total) {
      const form = forms[taken++ % forms.length];
      for (let status = await segment(url, form); status !== 200; status = await segment(url, form)) {
        if (status !== 503) throw new Error(`The service answered ${status}.`);
        refused++;
        await delay(PAUSE_AFTER_REFUSAL_MS);
      }
    }
  };

  const rows = [];
  for (let reading = 1; reading <= READINGS; reading++) {
    await Promise.all(Array.from({ length: CALLERS }, () => callUntil((reading * Number(requests)) / READINGS)));
    rows.push([`${taken}`, `${refused}`, await residentMegabytes(url)]);
  }
  await service.stop();
  writeTable('service.md', 'memory', [[`Answered (${MACHINE})`, 'Refused', 'Resident memory, MB'], ...rows]);
}
