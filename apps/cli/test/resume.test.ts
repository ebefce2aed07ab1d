import { existsSync, rmSync } from 'node:fs';
import { beforeAll, describe, expect, it } from 'vitest';
import { addStrips, Probe, STRIPS } from './probe';
import { Workspace } from './workspace';

const space = new Workspace({ cache: true });
beforeAll(() => addStrips(space));

describe.concurrent('the same command', () => {
  it.for(['SIGINT', 'SIGKILL'])(
    'carries on after %s, with nothing in the cache',
    async (signal, { onTestFinished }) => {
      const probe = new Probe(space, signal, { holdAt: 25 });
      const line = `${probe.command} --workers 1 --cache-size 0`;
      const first = space.start(line, onTestFinished);
      await probe.reaches(25);
      await first.stop(signal);
      expect(space.list(signal)).toEqual([20, 21, 22, 23, 24].map((width) => `superpixels/${width}.png`));

      probe.release();
      expect((await space.succeed(line)).stdout).toContain('5 done by an earlier run');
      expect(probe.calls()).toEqual([...STRIPS, 25].sort());
      probe.expectWritten();
    },
  );

  it('reuses results on threads until a module of the plugin changes', async () => {
    const probe = new Probe(space, 'edited');
    await space.succeed(`${probe.command} --workers 2`);
    rmSync(space.path('edited'), { recursive: true });
    expect(await space.json(`${probe.command} --workers 1`)).toMatchObject({ reused: 12 });
    expect(probe.calls()).toEqual(STRIPS);
    expect(existsSync(space.path('cache/depthcut'))).toBe(true);

    probe.setBands(4);
    expect(await space.json(`${probe.command} --workers 1`)).toMatchObject({ reused: 0 });
    probe.expectWritten(STRIPS, 4);
    expect(await space.json(`${probe.command} --workers 1 --no-cache`)).toMatchObject({ reused: 0 });
  });
});
