import { parse } from 'yaml';
import { beforeAll, describe, expect, it } from 'vitest';
import { Workspace } from './workspace';

const space = new Workspace();

const PLUGIN = `
export default ({ z, defineStage }) => ({
  name: 'bands',
  apiVersion: 1,
  stages: [
    defineStage({
      kind: 'superpixelizer',
      id: 'bands',
      version: 1,
      description: 'Level bands.',
      needs: ['frame'],
      options: z.object({
        count: z.int().min(1).default(4).describe('How many.'),
        onTall: z.enum(['work', 'throw', 'exit']).default('work'),
      }),
      create: ({ count, onTall }) => ({ frame: { width, height } }) => {
        if (height > width && onTall === 'throw') throw new Error('too tall');
        if (height > width && onTall === 'exit') process.exit(3);
        const labels = new Int32Array(width * height).map((_, pixel) => (count * Math.floor(pixel / width)) / height);
        return { width, height, count, labels };
      },
    }),
  ],
});`;

beforeAll(async () => {
  space.write('setup/bands.mjs', PLUGIN);
  space.write('setup/bands.yaml', 'plugins: [./bands.mjs]\nsuperpixels: { use: bands, count: 6 }');
  await space.addRooms('rooms', [2], { width: 30, height: 60 });
  space.write('rooms/cameras/r2.json', space.read('rooms/camera.json'));
  await space.addRooms('rooms', [1, 3, 4], { width: 80, height: 60 });
});

describe.concurrent('a plugin beside its config', () => {
  const line = 'superpixels rooms --config setup/bands.yaml --workers 2';

  it('is loaded on every thread', async () => {
    const { frames } = await space.json(line);
    expect(frames.map(({ superpixels }) => superpixels)).toEqual([6, 6, 6, 6]);
  });

  it.each([
    ['throw', /r2\.png: Plugin "bands": the superpixelizer "bands" .* failed: too tall/],
    ['exit', /r2\.png: worker exited with code: 3/],
  ])('loses only its own frame when it does %s', async (fault, message) => {
    const { code, stderr } = await space.run(
      `${line} --set superpixels.onTall=${fault} --export superpixels --out ${fault}`,
    );
    expect([code, stderr]).toEqual([1, expect.stringMatching(message)]);
    expect(space.list(`${fault}/superpixels`)).toEqual(['r1.png', 'r3.png', 'r4.png']);
  });

  it('is in the JSON Schema', async () => {
    const { definitions } = await space.json('config --schema --config setup/bands.yaml');
    expect(definitions.superpixelizer.anyOf).toContainEqual({ const: 'bands', description: 'Level bands.' });
  });

  it('is shown by stages, with its options', async () => {
    expect((await space.succeed('stages --config setup/bands.yaml')).stdout).toMatch(/slic [^]*bands +Level bands/);
    expect((await space.succeed('stages bands --config setup/bands.yaml')).stdout).toMatch(
      /count = 4 \(integer from 1\)\s+How many/,
    );
  });
});

describe.concurrent('config and stages', () => {
  it('prints a resolved config that resolves to itself', async () => {
    const { stdout } = await space.succeed(
      'config --config setup/bands.yaml --set train.seed=7 --set superpixels.count=9',
    );
    expect(parse(stdout)).toMatchObject({
      superpixels: { use: 'bands', count: 9, onTall: 'work' },
      train: { seed: 7 },
    });
    space.write('printed.yaml', stdout);
    expect(await space.json('config --config printed.yaml')).toEqual(parse(stdout));
  });

  it("gives each stage's options as a JSON schema", async () => {
    const slic = (await space.json('stages superpixelizer')).find(({ id }) => id === 'slic');
    expect(slic).toMatchObject({
      plugin: '@depthcut/superpixels',
      options: { properties: { count: { type: 'integer' } } },
    });
  });

  it('prints help on stdout when asked, and on stderr when called bare', async () => {
    expect((await space.succeed('segment --help')).stdout).toContain('multiplied');
    expect(await space.run('')).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining('Usage') });
  });
});
