import { expect, test } from 'vitest';
import { Workspace } from './workspace';

const space = new Workspace({ cache: true });

const PLUGIN = `
import { appendFileSync } from 'node:fs';
export default ({ z, defineStage }) => ({
  name: 'stripes',
  apiVersion: 1,
  stages: [defineStage({
    kind: 'superpixelizer', id: 'stripes', version: 1, description: 'As many as a file says.', needs: ['view'],
    options: z.object({ file: z.string(), journal: z.string() }),
    assets: ({ file }) => ({ count: { address: file } }),
    async create({ journal }, { assets, onDispose }) {
      appendFileSync(journal, 'open\\n');
      onDispose(() => appendFileSync(journal, 'closed\\n'));
      const count = Number(new TextDecoder().decode(assets.count));
      return ({ view: { width, height } }) =>
        ({ width, height, count, labels: new Int32Array(width * height).map((_, at) => (at % width) * count / width) });
    },
  })],
});`;

test("a stage's declared file keys the cache, no other file does, and every thread disposes of the stage", async () => {
  await space.addRooms('rooms', [1, 2, 3], { width: 40, height: 30 });
  space.write('stripes.mjs', PLUGIN);
  space.write(
    'stripes.yaml',
    'plugins: [./stripes.mjs]\nsuperpixels: { use: stripes, file: count.txt, journal: journal.txt }',
  );
  const cut = async (count) => {
    space.write('count.txt', String(count));
    const { frames, reused } = await space.json('superpixels rooms --config stripes.yaml --workers 2');
    return [frames[0].superpixels, reused];
  };
  expect([await cut(4), await cut(4), await cut(5)]).toEqual([
    [4, 0],
    [4, 3],
    [5, 0],
  ]);
  const journal = space.read('journal.txt').toString();
  expect(journal.match(/closed/g)).toHaveLength(journal.match(/open/g).length);
});
