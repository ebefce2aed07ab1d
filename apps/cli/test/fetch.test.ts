import { existsSync, statSync, utimesSync } from 'node:fs';
import { beforeAll, expect, it } from 'vitest';
import { addStrips } from './probe';
import { TABLE, useTable } from './table-plugin';
import { until, Workspace } from './workspace';

const space = new Workspace();
beforeAll(() => addStrips(space));

it('resumes a download whose process was killed, once for two processes, and then works offline', async (context) => {
  const answer = ({ send }, number) => send(number === 1 ? 50_000 : Infinity);
  const { asset, requests, close } = await useTable(space, 'killed', { answer });
  space.env.HF_HUB_DOWNLOAD_TIMEOUT = '100';
  const doomed = space.start('fetch none --config killed.json', context.onTestFinished);
  await doomed.says(/Fetching http:.*weights\.bin \(0\.2 MB\)/);
  const draft = () => space.path(`killed-assets/${space.list('killed-assets')[0]}`);
  await until(() => expect(statSync(draft()).size).toBe(50_000));
  await doomed.stop('SIGKILL');
  // Saves waiting for it to go stale.
  utimesSync(draft(), 1, 1);

  const path = space.path(`killed-assets/${asset.sha256}`);
  const fetched = { models: [{ model: 'none', assets: [{ ...asset, path, bytes: TABLE.length }] }] };
  expect(await Promise.all([1, 2].map(() => space.json('fetch none --config killed.json')))).toEqual([
    fetched,
    fetched,
  ]);
  expect(requests.map(({ start }) => start)).toEqual([0, 50_000]);
  close();
  await space.succeed('superpixels strips/color/20.ppm --config killed.json --out offline');
});

it('says of a model that needs nothing that it does, and refuses a wrong name', async () => {
  expect((await space.succeed('fetch nyu40-realtime')).stdout).toBe('nyu40-realtime needs no download.\n');
  await space.refuse('fetch nyu40-realtime nyu41', 1, 'nyu41');
});

it.each(['superpixels strips --out nothing', 'serve --model none --port 0'])(
  '%s does not start without its asset',
  async (command) => {
    const { asset, close } = await useTable(space, 'offline');
    close();
    await space.refuse(`${command} --config offline.json`, 1, asset.address, space.path('offline-assets'));
    expect(existsSync(space.path('nothing'))).toBe(false);
  },
);

it('a run fetches with progress, and starts no threads that the memory cannot hold', async () => {
  const { requests, setUps } = await useTable(space, 'huge', { memory: 1e9 });
  const { stderr } = await space.succeed('superpixels strips --config huge.json --export superpixels --out huge');
  expect(stderr).toMatch(/^Fetching /);
  expect([requests.length, setUps()]).toEqual([1, [expect.stringMatching(/:0$/)]]);
});
