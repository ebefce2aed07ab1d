import { spawnSync } from 'node:child_process';
import { readIds } from '@depthcut/io/node';
import { describe, expect, it } from 'vitest';
import { COMMAND, Workspace } from './workspace';

const space = new Workspace({ cache: true });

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
