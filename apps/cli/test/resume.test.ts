import { spawnSync } from 'node:child_process';
import { existsSync, rmSync } from 'node:fs';
import { readIds } from '@depthcut/io/node';
import { beforeAll, describe, expect, it } from 'vitest';
import { addStrips, Probe, STRIPS } from './probe';
import { COMMAND, Workspace } from './workspace';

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

describe('a disk that takes no file above 16 kB', () => {
  const runLimited = (line: string) =>
    spawnSync('bash', ['-c', 'ulimit -f 16; exec "$@"', '-', process.execPath, COMMAND, ...line.split(' ')], {
      cwd: space.folder,
      env: space.env,
      encoding: 'utf8',
    });

  it('leaves whole files and the earlier model, and the next run finishes', async () => {
    await space.trainTinyModel();
    const model = space.read('tiny.model');
    const train = runLimited('train rooms --from none --config tiny.yaml --out tiny.model --workers 1 --no-hold-out');
    expect([train.status, train.stderr]).toEqual([
      1,
      expect.stringContaining('tiny.model: the model cannot be written'),
    ]);
    expect(space.read('tiny.model').equals(model)).toBe(true);

    const line = 'segment rooms --split val --model tiny.model --export labels,npy --out full --workers 1';
    const segment = runLimited(line);
    expect([segment.status, segment.stderr]).toEqual([1, expect.stringContaining('full/arrays/r4.npy')]);
    expect(space.list('full')).toEqual(['labels/r4.png', 'labels/r5.png']);
    expect((await readIds(space.path('full/labels/r4.png'))).ids).toHaveLength(160 * 120);
    await space.succeed(line);
    expect(space.list('full/arrays')).toEqual(['r4.npy', 'r5.npy']);
  });
});
