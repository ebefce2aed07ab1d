import { renderRoom } from '@depthcut/testing';
import { beforeAll, describe, expect, test } from 'vitest';
import { SIZE, Workspace } from './workspace';

const workspace = new Workspace();

beforeAll(() => workspace.addTinyModel(), 120_000);

/** A binary organised cloud of a rendered room. */
function roomCloud(seed: number) {
  const { color, depth, camera } = renderRoom({ seed, ...SIZE }).frame;
  const points = Buffer.alloc(16 * depth.length);
  depth.forEach((z, pixel) => {
    const ray = [
      ((pixel % SIZE.width) - camera.cx) / camera.fx,
      (Math.floor(pixel / SIZE.width) - camera.cy) / camera.fy,
      1,
    ];
    ray.forEach((along, axis) => points.writeFloatLE(along * (z || NaN), 16 * pixel + 4 * axis));
    points.set(color.slice(3 * pixel, 3 * pixel + 3).reverse(), 16 * pixel + 12);
  });
  const header = `VERSION 0.7\nFIELDS x y z rgb\nSIZE 4 4 4 4\nTYPE F F F F\nWIDTH ${SIZE.width}\nHEIGHT ${SIZE.height}\nDATA binary\n`;
  return Buffer.concat([Buffer.from(header), points]);
}

describe('import', { timeout: 60_000 }, () => {
  beforeAll(() => {
    const [color] = workspace.list('rooms/color');
    for (const seed of [1, 2]) {
      workspace.write(`capture/rgb/170000000${seed}.10.png`, workspace.read(`rooms/color/${color.replace('1', seed)}`));
      workspace.write(`capture/depth/170000000${seed}.11.png`, workspace.read(`rooms/depth/r${seed}.png`));
    }
  });

  test('turns a timestamped capture and labelme files into a dataset that trains', async () => {
    const run = await workspace.succeed(
      'import capture --color rgb/*.png --depth depth/*.png --camera rooms/camera.json --out mine',
    );
    expect(run.stdout).toBe('Imported 2 frames into mine.\n');
    expect(run.stderr).toContain('Depth unit 0.001 m (from rooms/camera.json)');
    for (const seed of [1, 2]) {
      const shapes = [
        {
          label: 'rug',
          shape_type: 'rectangle',
          points: [
            [0, 90],
            [160, 120],
          ],
        },
      ];
      workspace.write(
        `notes/${seed}.json`,
        JSON.stringify({ imagePath: `170000000${seed}.10.png`, imageWidth: 160, imageHeight: 120, shapes }),
      );
    }
    expect(await workspace.json('import notes --out mine')).toMatchObject({ frames: 0, labelled: 2 });
    expect(
      await workspace.json('train mine --from tiny.model --config tiny.yaml --out mine.model --workers 1'),
    ).toMatchObject({ frames: 2, classes: 2 });
    await workspace.refuse('segment mine --model mine.model --out mine --workers 1', 1, 'classes.csv', '--overwrite');
  });

  test('goes on past a bad frame, and explains wrong calls', async () => {
    workspace.write('capture/rgb/1700000003.10.png', 'not an image');
    workspace.write('capture/depth/1700000003.11.png', workspace.read('rooms/depth/r3.png'));
    const run = await workspace.run('import --color capture/rgb/* --depth capture/depth/* --out partial');
    expect(run).toMatchObject({
      code: 1,
      stdout: 'Imported 2 frames into partial.\n',
      stderr: expect.stringContaining('1700000003.10.png: is not readable'),
    });
    await workspace.refuse('import capture', 2, '--color');
    await workspace.refuse('import --color a.png b.png --depth c.png', 2, 'quotes');
    await workspace.refuse('import missing.mat', 1, 'missing.mat', 'no such file');
  });
});

describe('export', { timeout: 60_000 }, () => {
  test('writes COCO that imports as the same labels', async () => {
    expect(await workspace.json('export rooms --split val --stuff --out rooms/val.json')).toMatchObject({
      images: 2,
      out: 'rooms/val.json',
    });
    await workspace.succeed('import rooms/val.json --depth rooms/depth/* --unlabelled ignore --out copy');
    expect(await workspace.json('evaluate rooms --split val --predictions copy --workers 1')).toMatchObject({
      pixelAccuracy: 1,
    });
  });

  test('leaves out walls by default, and keeps a file that is not its own', async () => {
    await workspace.succeed('export rooms --polygons');
    const { categories, annotations } = workspace.readJson('depthcut-out/coco.json');
    expect(categories.map(({ name }) => name)).not.toContain('wall');
    expect(annotations[0].segmentation[0].length).toBeGreaterThanOrEqual(8);
    workspace.write('own/coco.json', '{}');
    await workspace.refuse('export rooms --out own', 1, 'coco.json', '--overwrite');
  });
});

describe('inspect', { timeout: 60_000 }, () => {
  test('describes a frame, and lists a problem in each of its files', async () => {
    const [color] = workspace.list('rooms/color');
    const { stdout } = await workspace.succeed(`inspect rooms/color/${color} rooms/depth/r1.png`);
    for (const text of ['160x120', '16-bit PNG', '0.001 m (from rooms/camera.json)', 'holes', 'No problems found.'])
      expect(stdout).toContain(text);
    workspace.write('cut.png', workspace.read('rooms/depth/r1.png').subarray(0, 500));
    const run = await workspace.run('inspect missing.jpg cut.png --json');
    expect([run.code, JSON.parse(run.stdout).problems]).toEqual([
      1,
      [expect.stringContaining('missing.jpg'), expect.stringContaining('cut.png: is cut off')],
    ]);
  });

  test("counts a dataset's classes, and lists all its problems", async () => {
    const facts = await workspace.json('inspect rooms --split train --workers 2');
    expect(facts).toMatchObject({ kind: 'dataset', frames: 3, labelled: 3, sizes: { '160x120': 3 }, problems: [] });
    expect(facts.classes.reduce((sum, { pixels }) => sum + pixels, facts.unlabelledPixels)).toBe(3 * 160 * 120);
    await workspace.addRooms('faulty', [1, 2]);
    workspace.write('faulty/depth/r1.png', '');
    workspace.write('faulty/labels/r2.png', 'text');
    const run = await workspace.run('inspect faulty --workers 1');
    expect(run).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/r1.png: is empty[^]*r2.png: is no image[^]*2 problems found/),
    });
  });

  test('describes a model, whatever its name', async () => {
    workspace.write('weights', workspace.read('tiny.model'));
    expect(await workspace.json('inspect weights')).toMatchObject({
      kind: 'model',
      training: { frames: 3 },
      config: { superpixels: { count: 250 } },
    });
    expect((await workspace.succeed('inspect tiny.model')).stdout).toMatch(/trained on 3 frames[^]*\nwall +1 +no/);
  });
});

test('an organised cloud is labelled like its colour and depth', { timeout: 60_000 }, async () => {
  workspace.write('r4.pcd', roomCloud(4));
  const facts = await workspace.json('inspect r4.pcd');
  expect(facts.camera.fx).toBeCloseTo(workspace.readJson('rooms/camera.json').fx, 2);
  workspace.write('rooms/splits/one.txt', 'r4');
  await workspace.succeed('segment r4.pcd --model tiny.model --out cloud --export labels,ply');
  const fromCloud = await workspace.json('evaluate rooms --split one --predictions cloud');
  const fromImages = await workspace.json('evaluate rooms --split one --model tiny.model');
  expect(Math.abs(fromCloud.pixelAccuracy - fromImages.pixelAccuracy)).toBeLessThan(0.1);
  expect(workspace.read('cloud/clouds/r4.ply').toString('latin1', 0, 3)).toBe('ply');
});
