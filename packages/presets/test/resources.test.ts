import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { Host } from '@depthcut/core';
import { renderRoom } from '@depthcut/testing';
import { temporaryFolder } from '@depthcut/testing/node';
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { loadPipeline } from '../src';

const { frame } = renderRoom({ seed: 1, width: 16, height: 12 });
const sha256 = (text) => createHash('sha256').update(text).digest('hex');
let folder;

beforeEach(() => {
  vi.stubEnv('DEPTHCUT_ASSETS', (folder = temporaryFolder(onTestFinished)));
  return vi.unstubAllEnvs;
});

const pluginOf =
  (stage, more = {}) =>
  ({ z, defineStage }) => ({
    name: 'owner',
    apiVersion: 1,
    stages: [
      defineStage({
        kind: 'derivation',
        id: 'owned',
        gives: 'owned',
        version: 1,
        description: 'For a test.',
        needs: [],
        options: z.object({}),
        ...stage,
      }),
    ],
    ...more,
  });

async function readAsset(table) {
  const create =
    async (_, { assets }) =>
    () =>
      Buffer.from(assets.table).toString();
  const pipeline = await loadPipeline({ model: null, plugins: [pluginOf({ assets: () => ({ table }), create })] });
  return pipeline.open(frame).get('owned');
}

async function serve(text) {
  const requests = [];
  const server = createServer((request, response) => (requests.push(request.url), response.end(text))).listen(
    0,
    '127.0.0.1',
  );
  onTestFinished(() => void server.close().closeAllConnections());
  await once(server, 'listening');
  return { requests, address: `http://127.0.0.1:${server.address().port}/table.bin` };
}

test('an asset is fetched once, and again if its copy is damaged', async () => {
  const { requests, address } = await serve('weights');
  const asset = { address, sha256: sha256('weights') };
  expect([await readAsset(asset), await readAsset(asset), requests.length]).toEqual(['weights', 'weights', 1]);
  writeFileSync(join(folder, asset.sha256), 'damaged');
  expect([await readAsset(asset), requests.length]).toEqual(['weights', 2]);
});

test("a stage gets the host's service before its plugin's own, and a pipeline disposes of only what it made", async () => {
  const log = [];
  const service = (name) => async () => ({ name, dispose: () => log.push(`${name} disposed`) });
  const plugin = pluginOf(
    {
      services: ['kettle'],
      async create(_, { services, onDispose }) {
        log.push('set up');
        onDispose(async () => log.push('released'));
        return () => services.kettle.name;
      },
    },
    { services: { kettle: service('own') } },
  );
  const alone = await loadPipeline({ model: null, plugins: [plugin] });
  expect(await Promise.all([1, 2].map(() => alone.open(frame).get('owned')))).toEqual(['own', 'own']);
  await alone.dispose();
  expect(log.splice(0).sort()).toEqual(['own disposed', 'released', 'set up']);

  const host = new Host({ kettle: service("the host's") });
  const hosted = await loadPipeline({ model: null, plugins: [plugin], host });
  expect(await hosted.open(frame).get('owned')).toBe("the host's");
  await hosted.dispose();
  expect(log.splice(0)).toEqual(['set up', 'released']);
  await host.dispose();
  expect(log).toEqual(["the host's disposed"]);
});

test('a service that no host has is named', async () => {
  const pipeline = await loadPipeline({
    model: null,
    plugins: [pluginOf({ services: ['teapot'], create: () => () => 1 })],
  });
  await expect(pipeline.open(frame).get('owned')).rejects.toThrow('The service "teapot" is not available here');
});
