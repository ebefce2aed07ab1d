import { readIds } from '@depthcut/io/node';
import { requirePython } from '@depthcut/testing/node';
import { beforeAll, describe, expect, it } from 'vitest';
import { SIZE, Workspace } from './workspace';

const space = new Workspace();
const FRAME = 'rooms/color/r4.png rooms/depth/r4.png';
const READ_EXPORTS = `
import os, sys, numpy
from PIL import Image
from pycocotools.coco import COCO
os.chdir(sys.argv[1])
labels, instances, hha = (numpy.asarray(Image.open(f'{kind}/r4.png')) for kind in ['labels', 'instances', 'hha'])
coco = COCO('coco.json')
painted = sum(entry['id'] * coco.annToMask(entry).astype(int) for entry in coco.anns.values())
print((numpy.load('arrays/r4.npy') == labels).all(), (painted == instances).all(), open('clouds/r4.ply', 'rb').read(3) == b'ply', hha.shape)
`;

beforeAll(() => space.addTinyModel());

describe.concurrent('segment', () => {
  it('writes labels, an overlay and objects, and says where', async () => {
    const { stdout, stderr } = await space.succeed(`segment ${FRAME} --model tiny.model`);
    expect(space.list('depthcut-out')).toEqual([
      'classes.csv',
      'labels/r4.png',
      'objects/r4.json',
      'overlays/r4.jpg',
      'run.json',
    ]);
    expect(stdout).toMatch(/^r4: wall \d+.*objects\n.*labels.r4\.png\n.*overlays.r4\.jpg\n/);
    expect(stderr).toMatch(/Depth unit 0\.001 m \(from .*camera\.json\), median distance \d\.\d+ m/);
    expect(await readIds(space.path('depthcut-out/labels/r4.png'))).toMatchObject(SIZE);
    expect(space.readJson('depthcut-out/objects/r4.json').map((object) => object.class)).toContain('bed');
    expect(space.readJson('depthcut-out/run.json')).toMatchObject({
      seed: 1,
      config: { superpixels: { use: 'slic', count: 250 } },
      model: { name: 'tiny.model', training: { frames: 3 } },
      versions: { stages: { regressor: { id: 'mlp' } } },
      frames: [{ inputs: { color: 'rooms/color/r4.png' }, depthUnit: { metres: 0.001, source: 'camera' } }],
    });
  });

  it('lists only the objects asked for, and refuses an unknown class', async () => {
    await space.succeed(`segment ${FRAME} --model tiny.model --only Bed,chair --min-score 0.05 --out few`);
    const objects = space.readJson('few/objects/r4.json');
    expect(objects.map((object) => object.class)).toContain('bed');
    expect(objects.filter((object) => !['bed', 'chair'].includes(object.class) || object.score < 0.05)).toEqual([]);
    expect(space.readJson('few/run.json')).toMatchObject({ minScore: 0.05, frames: [{ objects: objects.length }] });
    await space.refuse('segment rooms --model tiny.model --only chiar', 2, 'Did you mean "chair"?');
  });

  it('gives the same bytes with one worker as with several', async () => {
    for (const workers of [1, 3]) {
      await space.succeed(
        `segment rooms --model tiny.model --export labels,instances --export confidence,objects --workers ${workers} --out by${workers}`,
      );
    }
    expect(space.list('by1')).toHaveLength(5 * 4 + 2);
    for (const file of space.list('by1'))
      expect(space.read(`by3/${file}`).equals(space.read(`by1/${file}`)), file).toBe(true);
  });

  it("exports files that agree with each other when Python's tools read them", async (context) => {
    const python = requirePython(context, ['numpy', 'PIL', 'pycocotools']);
    await space.succeed(`segment ${FRAME} --model tiny.model --export labels,instances,coco,npy,ply,hha --out all`);
    expect(python('-c', READ_EXPORTS, space.path('all')).trim().split('\n').at(-1)).toBe(
      'True True True (120, 160, 3)',
    );
  });

  it('takes another superpixelizer on a trained model, but no other descriptors', async () => {
    await space.succeed(`segment ${FRAME} --model tiny.model --set superpixels=grid --out grid`);
    expect(space.readJson('grid/run.json').config.superpixels.use).toBe('grid');
    await space.refuse(`segment ${FRAME} --model tiny.model --set descriptors=[box]`, 2, 'tiny.model', 'learned from');
  });

  it('warns of a frame far from the distances that the model knows', async () => {
    const { stderr } = await space.succeed(`segment ${FRAME} --model tiny.model --depth-unit 0.0002 --out near`);
    expect(stderr).toMatch(/warning: rooms.depth.r4\.png: .* but the model was trained on/);
  });

  it('replaces its own results, but keeps a corrected one unless told', async () => {
    const line = `segment ${FRAME} --model tiny.model --out again`;
    await space.succeed(line);
    await space.succeed(`${line} --set superpixels.count=100`);
    const corrected = space.read('rooms/labels/r4.png');
    space.write('again/labels/r4.png', corrected);
    await space.refuse(line, 1, 'again/labels/r4.png', '--overwrite');
    expect(space.read('again/labels/r4.png')).toEqual(corrected);
    await space.succeed(`${line} --overwrite`);
    expect(space.read('again/labels/r4.png')).not.toEqual(corrected);
  });

  it("never replaces a dataset's own labels", async () => {
    const [files, labels] = [space.list('rooms'), space.read('rooms/labels/r1.png')];
    await space.refuse('segment rooms --model tiny.model --out rooms', 1, 'not written by depthcut');
    expect([space.list('rooms'), space.read('rooms/labels/r1.png')]).toEqual([files, labels]);
  });

  it('refuses colour alone', () =>
    space.refuse('segment rooms/color/r4.png --model tiny.model', 1, 'r4.png', 'no depth'));

  it('goes on past a bad frame in a folder', async () => {
    await space.addRooms('mixed', [1, 2, 3]);
    space.write('mixed/depth/r2.png', space.read('mixed/depth/r2.png').subarray(0, 2000));
    const { code, stdout, stderr } = await space.run(
      'segment mixed --model tiny.model --export labels --workers 2 --out partly --json',
    );
    expect(code).toBe(1);
    expect(stderr).toMatch(/error: mixed.depth.r2\.png: [^]*1 of 3 frames failed/);
    expect(JSON.parse(stdout)).toMatchObject({ frames: [{ name: 'r1' }, { name: 'r3' }], failed: [{ name: 'r2' }] });
    expect(space.list('partly')).toEqual(['classes.csv', 'labels/r1.png', 'labels/r3.png', 'run.json']);
  });

  it.each([
    ['cut off', (bytes) => bytes.subarray(0, bytes.length >> 1)],
    ['damaged', (bytes) => bytes.map((byte, at) => (at === bytes.length - 9 ? ~byte : byte))],
    ['not a safetensors file', () => 'id,name\n1,chair\n'],
  ])('refuses a model that is %s', async (cause, spoil) => {
    const name = `${cause.split(' ')[0]}.model`;
    space.write(name, spoil(space.read('tiny.model')));
    await space.refuse(`segment ${FRAME} --model ${name}`, 1, name, cause);
  });
});

describe.concurrent('the other frame commands', () => {
  it('cuts colour alone into superpixels, with no model', async () => {
    const { frames } = await space.json('superpixels rooms/color/r4.png --set superpixels.count=80 --out cut');
    expect(frames[0].outputs).toEqual(['superpixels/r4.png', 'overlays/r4.jpg']);
    const ids = new Set((await readIds(space.path('cut/superpixels/r4.png'))).ids);
    expect([ids.size, Math.max(...ids) + 1]).toEqual([frames[0].superpixels, frames[0].superpixels]);
    expect(Math.abs(ids.size - 80)).toBeLessThan(30);
  });

  it('records the energy of graph superpixels', async () => {
    await space.succeed(`superpixels ${FRAME} --config rgbd-graph --out graph`);
    expect(space.readJson('graph/run.json').frames[0].energy.scale).toBeGreaterThan(0);
  });

  it('renders a room and labels it in the demo', async () => {
    const { stdout } = await space.succeed('demo --model tiny.model --out demo');
    expect(stdout).toMatch(/Open the overlay: .*room\.jpg/);
    expect(space.list('demo')).toContain('overlays/room.jpg');
    expect((await space.json('evaluate demo/demo-dataset --predictions demo')).pixelAccuracy).toBeGreaterThan(0.7);
  });

  it('draws boundaries that are stronger between objects than within them', async () => {
    await space.succeed(`boundaries ${FRAME} --model tiny.model --out edges`);
    const strengths = (await readIds(space.path('edges/boundaries/r4.png'))).ids;
    const objects = (await readIds(space.path('rooms/instances/r4.png'))).ids;
    const meanWhere = (between: boolean) => {
      const chosen = strengths.filter((_, pixel) => (objects[pixel] !== objects[pixel + 1]) === between);
      return chosen.reduce((sum, strength) => sum + strength, 0) / chosen.length;
    };
    expect(meanWhere(true)).toBeGreaterThan(3 * meanWhere(false));
  });

  it('scores more proposals than the ranker keeps, and says when a frame has too few', async () => {
    const { stdout, stderr } = await space.succeed(
      'evaluate rooms --split val --task proposals --model tiny.model --top 10000 --json',
    );
    expect(JSON.parse(stdout).proposals).toBeGreaterThan(300);
    expect(stderr).toContain('fewer than the 10000 proposals');
  });

  it('proposes the best masks first', async () => {
    await space.succeed(`propose ${FRAME} --model tiny.model --top 7 --out masks`);
    const proposals = space.readJson('masks/proposals/r4.json');
    const scores = proposals.map(({ score }) => score);
    expect(scores).toEqual(scores.toSorted((a, b) => b - a));
    expect(proposals.map(({ segmentation }) => segmentation.size)).toEqual(Array(7).fill([SIZE.height, SIZE.width]));
  });
});
