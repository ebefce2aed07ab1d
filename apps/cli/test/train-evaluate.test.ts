import { existsSync, readdirSync, rmSync } from 'node:fs';
import { encodeIds } from '@depthcut/io';
import { readIds } from '@depthcut/io/node';
import { requirePython, requireShared } from '@depthcut/testing/node';
import { beforeAll, describe, expect, it } from 'vitest';
import { SIZE, Workspace } from './workspace';

const space = new Workspace();
// Threads double the cost of so small a job, so they are started only where they are the point.
const TRAIN = 'train rooms --split train --config tiny.yaml --workers 1';
const VAL = 'rooms --split val --workers 1';
let trained;

beforeAll(async () => {
  trained = await space.addTinyModel();
  await Promise.all(
    ['segment', 'propose', 'superpixels', 'boundaries'].map((command) =>
      space.succeed(`${command} ${VAL} --model tiny.model --out ${command}`),
    ),
  );
});

describe.concurrent('train', () => {
  it('records how the model was made', () => {
    expect(trained).toMatchObject({
      command: 'depthcut train rooms --split train --from none --config tiny.yaml',
      frames: 3,
      reused: [],
      distances: [expect.closeTo(3.7, 0), expect.closeTo(3.9, 0)],
    });
  });

  it('gives the same bytes on several workers, with the samples on disk', async () => {
    await space.succeed(`${TRAIN} --from none --workers 2 --sample-memory 0 --out spilled/same.model`);
    expect(space.read('spilled/same.model').equals(space.read('tiny.model'))).toBe(true);
    expect(readdirSync(space.path('spilled'))).toEqual(['same.model']);
  });

  it('learns other classes, and takes the stages that know none from another model', async () => {
    space.write('merged.csv', 'id,name,from\n1,structure,1 2 22\n2,furniture,3 4 5 7 11 18 32 35\n3,piano,99\n');
    const { stdout, stderr } = await space.succeed(
      `${TRAIN} --from tiny.model --classes merged.csv --out merged.model`,
    );
    expect(stdout).toMatch(
      /3 frames and 3 classes .* with boundaries, descriptors.convnet.backbone and ranker from tiny\.model/,
    );
    expect(stderr).toMatch(/never labelled.*piano/);
    expect((await space.json(`evaluate ${VAL} --model merged.model --classes merged.csv`)).meanIoU).toBeGreaterThan(
      0.75,
    );
    await space.refuse(`evaluate ${VAL} --model merged.model`, 2, "none of the model's classes", '--classes');
  });

  it('scores a trial on frames that it has not seen, and then learns from all', async () => {
    await space.addRooms('five', [1, 2, 3, 4, 5]);
    const common = 'five --config tiny.yaml --from tiny.model --workers 1';
    const { frames, heldOut } = await space.json(`train ${common} --out five.model`);
    space.write('five/splits/seen.txt', 'r1\nr2\nr3\nr4\n');
    space.write('five/splits/unseen.txt', 'r5\n');
    expect((await space.json(`train ${common} --split seen --out four.model`)).heldOut).toBeUndefined();
    const { meanIoU, pixelAccuracy } = await space.json('evaluate five --split unseen --model four.model');
    expect({ frames, heldOut }).toMatchObject({ frames: 5, heldOut: { frames: 1, meanIoU, pixelAccuracy } });
  });

  it('refuses a list that would find its classes everywhere, and learns "none of these" from the row that it advises', async () => {
    await space.addRooms('beds', [1, 2, 3, 4, 5]);
    const train = 'train beds --config tiny.yaml --from tiny.model --workers 1 --out beds.model';
    space.write('beds/classes.csv', 'id,name,from\n0,unlabelled,rest\n1,bed,4\n');
    await space.refuse(train, 1, 'classes.csv', '"2,background,rest"');

    space.write('beds/classes.csv', 'id,name,from\n1,bed,4\n2,background,rest\n');
    const { heldOut } = await space.json(train);
    expect(heldOut.classes).toMatchObject([{ name: 'bed' }, { name: 'background' }]);
    expect(heldOut.classes[0].precision).toBeGreaterThan(0.6);
    expect(heldOut.objects.found + heldOut.objects.missed).toBeGreaterThan(0);
    const [{ classes }] = (await space.json('segment rooms --split val --model beds.model --out beds-out --workers 1'))
      .frames;
    expect(classes.background).toBeGreaterThan(0.7);
  });

  it('learns only the classes that occur from a list of 65,535', async () => {
    const rows = Array.from({ length: 65_535 }, (_, index) => `${index + 1},class ${index + 1}`);
    space.write('ontology.csv', `id,name\n${rows.join('\n')}\n`);
    const { classes } = await space.json(`${TRAIN} --from tiny.model --classes ontology.csv --out ontology.model`);
    expect(classes).toBeLessThan(12);
    const scores = await space.json(`evaluate ${VAL} --model ontology.model --classes ontology.csv`);
    expect(scores.pixelAccuracy).toBeGreaterThan(0.8);
  });

  it('lists every problem of the data before it starts', async () => {
    await space.addRooms('faulty', [1, 2, 3, 4]);
    rmSync(space.path('faulty/depth/r1.png'));
    space.write('faulty/labels/r2.png', await encodeIds(new Uint16Array(SIZE.width * SIZE.height).fill(77), SIZE));
    rmSync(space.path('faulty/labels/r3.png'));
    const { code, stderr } = await space.run('train faulty --from none --out faulty.model');
    expect(stderr).toMatch(
      /warning: .*r3[^]*depth.r1\.png: there is no such file[^]*labels.r2\.png: holds id 77[^]*Nothing was trained/,
    );
    expect([code, existsSync(space.path('faulty.model'))]).toEqual([1, false]);
  });

  it('keeps a file that is not a model', async () => {
    space.write('notes.txt', 'mine');
    await space.refuse(`${TRAIN} --from none --out notes.txt`, 1, 'notes.txt', '--overwrite');
    expect(space.read('notes.txt').toString()).toBe('mine');
  });
});

describe.concurrent('evaluate', () => {
  it.each([
    ['labels', 'segment', 'pixelAccuracy', 0.8],
    ['objects', 'segment', 'ap50', 0.2],
    ['proposals', 'propose', 'weightedBestOverlap', 0.6],
    ['superpixels', 'superpixels', 'achievableAccuracy', 0.9],
    ['boundaries', 'boundaries', 'ods', 0.6],
  ])('scores %s of unseen rooms, from the model as from the files of %s', async (task, folder, figure, least) => {
    const scores = await space.json(`evaluate ${VAL} --task ${task} --model tiny.model --workers 2`);
    const saved = await space.json(`evaluate ${VAL} --task ${task} --predictions ${folder}`);
    expect(scores[figure]).toBeGreaterThan(least);
    // Saved labels come with no confidences.
    expect({ ...saved, seconds: 0 }).toEqual({ ...scores, frames: 2, seconds: 0, calibrationError: undefined });
  });

  it.for([
    ['labels', 'segment'],
    ['proposals', 'propose'],
    ['superpixels', 'superpixels'],
  ])('agrees with the independent scorer on %s', async ([task, folder], context) => {
    const scorer = requireShared(context, 'tools/score.py');
    const python = requirePython(context, ['numpy', 'scipy', 'PIL']);
    const theirs = JSON.parse(python(scorer, task, space.path('rooms'), space.path(folder), '--split', 'val'));
    const ours = await space.json(`evaluate ${VAL} --task ${task} --predictions ${folder}`);
    expect(Object.keys(theirs).length).toBeGreaterThan(2);
    for (const [figure, value] of Object.entries(theirs)) expect(ours[figure], figure).toBeCloseTo(value as number, 3);
  });

  it.each(['labels', 'objects'])('matches saved %s with the dataset by the class list beside them', async (task) => {
    space.write(`${task}.csv`, 'id,name,from\n0,unlabelled,rest\n1,bed,4\n2,wall,1\n3,floor,2\n4,chair,5\n');
    const common = `evaluate ${VAL} --task ${task} --classes ${task}.csv`;
    const saved = await space.json(`${common} --predictions segment`);
    expect(saved.classes).toEqual((await space.json(`${common} --model tiny.model`)).classes);
    expect(saved.classes[0].iou ?? saved.classes[0].ap50).toBeGreaterThan(0.3);
  });

  it('refuses saved ids that count from another start', async () => {
    for (const name of ['r4', 'r5']) {
      const { ids } = await readIds(space.path(`rooms/labels/${name}.png`));
      space.write(
        `shifted/labels/${name}.png`,
        await encodeIds(
          ids.map((id) => (id <= 5 ? id - 1 : id)),
          SIZE,
        ),
      );
    }
    await space.refuse(`evaluate ${VAL} --predictions shifted`, 1, 'one below', 'shifted/classes.csv');
  });

  it('prints a table, in which the truth scores full marks', async () => {
    expect((await space.succeed('evaluate rooms --predictions rooms --workers 1')).stdout).toMatch(
      /bed +100\.0% +100\.0%[^]*mean IoU +100\.0%/,
    );
  });

  it('gives no score when a prediction is missing', async () => {
    const { code, stdout, stderr } = await space.run('evaluate rooms --predictions segment');
    expect([code, stdout]).toEqual([1, '']);
    expect(stderr).toMatch(/segment.labels.r1\.png: there is no such file/);
  });

  it('refuses a boundary map that is not 8-bit', async () => {
    const size = { width: 32, height: 24 };
    await space.addRooms('small', [1], size);
    space.write('deep/boundaries/r1.png', await encodeIds(new Uint16Array(32 * 24).fill(4000), size));
    const { code, stderr } = await space.run('evaluate small --task boundaries --predictions deep');
    expect(code).toBe(1);
    expect(stderr).toMatch(/r1\.png: holds the value 4000, but must be 8-bit grey/);
  });

  it('scores only the window with --crop', async () => {
    const size = { width: 640, height: 480 };
    await space.addRooms('large', [1], size);
    const { ids } = await readIds(space.path('large/labels/r1.png'));
    space.write('topless/labels/r1.png', await encodeIds(ids.fill(0, 0, 45 * size.width), size));
    expect((await space.json('evaluate large --predictions topless')).pixelAccuracy).toBeCloseTo(1 - 45 / 480);
    expect((await space.json('evaluate large --predictions topless --crop')).pixelAccuracy).toBe(1);
  });
});
