import os from 'node:os';
import { syncBuiltinESMExports } from 'node:module';
import { afterEach, expect, test, vi } from 'vitest';
import { limitsOf } from '../../../apps/server/src/limits';
import { createExecutor, fitWorkers } from '../src/internal';

const GIB = 2 ** 30;
/** What Node gives for a control group with no limit. */
const UNLIMITED = 2 ** 64;

function onMachine(total, limit) {
  vi.spyOn(os, 'availableParallelism').mockReturnValue(16);
  vi.spyOn(os, 'totalmem').mockReturnValue(total);
  vi.spyOn(process, 'constrainedMemory').mockReturnValue(limit);
  syncBuiltinESMExports();
}
afterEach(() => (vi.restoreAllMocks(), syncBuiltinESMExports()));

test.each([
  [64 * GIB, UNLIMITED, 800, 16],
  [8 * GIB, UNLIMITED, 0, 16],
  [8 * GIB, 0, 800, 5],
  [64 * GIB, 4 * GIB, 800, 3],
  [64 * GIB, GIB, 0, 3],
  [64 * GIB, GIB, 800, 1],
])('16 cores with %d bytes, held to %d, and stages of %d MiB get %d workers', (total, limit, declared, workers) => {
  onMachine(total, limit);
  expect(fitWorkers(declared)).toBe(workers);
});

test('each job gets the threads that fit it, unless their number is given', async () => {
  onMachine(64 * GIB, 4 * GIB);
  async function capacities(settings) {
    const executor = await createExecutor(settings);
    const found = [800, 0, 4000].map((memory) => {
      executor.open({ kind: 'inspect', needs: { assets: [], memory } }, 100);
      return executor.capacity;
    });
    return executor.close().then(() => found);
  }
  expect(await capacities({})).toEqual([12, 64, 1]);
  expect(await capacities({ workers: 5 })).toEqual([20, 20, 20]);
});

test('the service takes the most workers whose bound fits', () => {
  onMachine(64 * GIB, 8 * GIB);
  const bound = (workers) => 300 + (400 + 800) * workers + (1300 + 800) + 32 * (5 * workers + 2);
  const { workers } = limitsOf({}, 800);
  expect([bound(workers) <= 8192, bound(workers + 1) <= 8192]).toEqual([true, false]);
});
