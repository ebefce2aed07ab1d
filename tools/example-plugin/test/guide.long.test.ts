// Follows docs/plugins.md with the built command, in a folder outside the repository.
import { readFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { TINY_CONFIG, Workspace } from '../../../apps/cli/test/workspace';

const read = (path) => readFileSync(new URL(path, import.meta.url), 'utf8');
const guide = read('../../../docs/plugins.md');
const blocksOf = (language) =>
  [...guide.matchAll(/^```(\w+)\n([^]*?)^```/gm)].filter((block) => block[1] === language).map((block) => block[2]);

const space = new Workspace();
const printed = {};

beforeAll(async () => {
  await space.addRooms('my-data', [1, 2, 3, 4]);
  space.write('my-data/splits/train.txt', 'r1\nr2\n');
  space.write('my-data/splits/val.txt', 'r3\nr4\n');
  space.write('package.json', '{ "type": "module" }');
  space.write('fpfh.js', read('../fpfh.js'));
  space.write('fpfh.yaml', read('../fpfh.yaml') + TINY_CONFIG.replace(/^(boundaries|ranker|descriptors).*\n/gm, ''));
  for (const [, line, command] of blocksOf('sh')[0].matchAll(/^depthcut ((\w+) .*)$/gm)) {
    printed[command] = await space.json(command === 'stages' ? line : `${line} --workers 2`);
  }
});

test("the guide's code is the example's", () => {
  const [stage, contract] = blocksOf('js');
  expect(read('../fpfh.js')).toContain(stage);
  expect([blocksOf('yaml')[0], contract]).toEqual([read('../fpfh.yaml'), read('contract.test.ts')]);
});

test("the guide's commands list, train, score and label with the plugin, on worker threads", () => {
  expect(printed.stages).toMatchObject([{ id: 'fpfh', plugin: 'depthcut-plugin-example' }]);
  expect(printed.evaluate.pixelAccuracy).toBeGreaterThan(0.7);
  expect(space.list('depthcut-out/labels')).toEqual(['r3.png', 'r4.png']);
});

test('the model loads no plugin by itself, and says which it needs', () =>
  space.refuse('segment my-data --model fpfh.model', 2, '"fpfh"', 'plugin "depthcut-plugin-example"'));

test.each([
  ['version', 'version: 1', 'version: 2', 2, ['version 1 of the descriptor "fpfh"', 'depthcut-plugin-example']],
  ['api', 'apiVersion: 1', 'apiVersion: 2', 2, ['"depthcut-plugin-example" is written for API version 2']],
  ['twin', "id: 'fpfh'", "id: 'box'", 2, ['"depthcut-plugin-example" brings the descriptor "box"']],
  ['typo', 'z.int()', 'z.integer()', 2, ['typo/fpfh.js failed while it declared its stages']],
  ['nan', 'share / 2', 'share * NaN', 1, ['Plugin "depthcut-plugin-example"', 'values[0] is NaN']],
  ['size', 'rows: samples.length', 'rows: 3', 1, ['Plugin "depthcut-plugin-example"', 'values.length is']],
])('a changed plugin (%s) stops the command by name', async (name, before, after, code, words) => {
  space.write(`${name}/fpfh.js`, read('../fpfh.js').replace(before, after));
  space.write(`${name}/fpfh.yaml`, 'plugins: [./fpfh.js]');
  const line = `evaluate my-data --split val --config ${name}/fpfh.yaml --model fpfh.model --workers 1`;
  const { stderr, ...run } = await space.run(line);
  expect(run).toEqual({ code, stdout: '' });
  for (const word of words) expect(stderr).toContain(word);
});
