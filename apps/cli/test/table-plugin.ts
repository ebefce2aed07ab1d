import { serveFile } from '../../../packages/presets/test/file-server';
import type { Workspace } from './workspace';

export const TABLE = Buffer.alloc(200_000, 'table');

/** A superpixelizer with an asset and a declared memory, which logs each thread that it is set up on. */
const PLUGIN = `
import { appendFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { threadId } from 'node:worker_threads';

export default ({ z, defineStage }) => ({
  name: 'table',
  apiVersion: 1,
  stages: [
    defineStage({
      kind: 'superpixelizer',
      id: 'table',
      version: 1,
      description: 'One superpixel.',
      needs: ['frame'],
      options: z.object({ name: z.string(), address: z.string(), sha256: z.string(), memory: z.number() }),
      assets: ({ address, sha256 }) => ({ table: { address, sha256 } }),
      memory: ({ memory }) => memory,
      create({ name }) {
        appendFileSync(name + '.log', process.pid + ':' + threadId + '\\n');
        return ({ frame: { width, height } }) =>
          setTimeout(20, { width, height, count: 1, labels: new Int32Array(width * height) });
      },
    }),
  ],
});`;

/** Serves the table, and writes the config `NAME.json` that needs it. */
export async function useTable(space: Workspace, name: string, { memory = 0, answer = undefined } = {}) {
  const server = await serveFile(TABLE, answer);
  const superpixels = { use: 'table', name, memory, ...server.asset };
  space.write('table.mjs', PLUGIN);
  space.write(`${name}.json`, JSON.stringify({ plugins: ['./table.mjs'], superpixels }));
  space.env.DEPTHCUT_ASSETS = space.path(`${name}-assets`);
  return { ...server, setUps: () => space.read(`${name}.log`).toString().trim().split('\n') };
}
