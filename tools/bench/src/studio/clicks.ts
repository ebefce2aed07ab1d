// The clicks that it takes to outline NYU's objects, with the studio's click tool and with OpenCV's superpixels.
import { join } from 'node:path';
import { openDataset, readIds, readLabelledFrame } from '@depthcut/io/node';
import { loadPipeline } from '@depthcut/presets';
import { createLadders } from '@depthcut/studio/internal/labelling';
import { figuresOf } from '../labelling/command';
import { runPeer } from '../measure';
import { spread } from '../nyu';
import { NYU, scratchFolder } from '../places';
import { percent, writeTable } from '../table';
import { outlineObject, TARGET_IOU, type ClickTool, type Effort } from './simulated-user';

/** In pixels. The first gives about as many superpixels as depthcut's default. */
const SLIC_SIZES = [17, 34];
/** As in the literature on interactive segmentation, an object that takes more clicks, or fails, counts as this many. */
const CLICK_LIMIT = 20;

/** Only what proposes regions, trained as in `nyu40`. That model itself has seen `val`. */
function trainOnFit(): string {
  const model = join(scratchFolder(), 'model');
  const settings = ['scene.ground=floor', 'descriptors=none', 'regressor=none', 'resolver=none'];
  const flags = settings.flatMap((setting) => ['--set', setting]);
  figuresOf('train', NYU, '--split', 'fit', '--from', 'none', ...flags, '--out', model);
  return model;
}

/** `model` saves the training, if it has seen only `fit`. */
export async function countClicks(count = '100', model = trainOnFit()): Promise<void> {
  const dataset = await openDataset(NYU, { split: 'val' });
  const [references, table] = [spread(dataset.frames, Number(count)), await dataset.readClasses()];
  const pipeline = await loadPipeline({ model });
  const peers = SLIC_SIZES.map((size) => {
    const folder = scratchFolder();
    const { version } = runPeer<{ version: string }>('superpixels.py', [
      `slic:${size}`,
      folder,
      ...references.map(({ color }) => color),
    ]);
    return { folder, name: `OpenCV ${version} SLIC, ${size} px` };
  });

  const efforts: Effort[][] = [[], ...peers.map(() => [])];
  for (const reference of references) {
    const { frame, truth } = await readLabelledFrame(reference, table);
    const { outlines, ...proposals } = await pipeline.propose(frame);
    const tools: ClickTool[] = [{ outlines, ladderAt: createLadders(outlines, proposals) }];
    for (const { folder } of peers) {
      const { ids, ...size } = await readIds(join(folder, `${reference.name}.png`));
      const map = { ...size, labels: new Int32Array(ids), count: 1 + ids.reduce((last, id) => Math.max(last, id)) };
      tools.push({ outlines: map, ladderAt: createLadders(map) });
    }
    for (let object = 1; object <= truth.objectCount; object++)
      tools.forEach((tool, index) => efforts[index].push(outlineObject(tool, truth.objects, object)));
  }

  const [own, ...others] = efforts;
  const names = ['Studio', ...peers.map(({ name }) => name)];
  const byAll = own.map((_, object) => efforts.every((each) => each[object].reached));
  const mean = (values: readonly number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;
  const row = (name: string, measure: (each: Effort[]) => number): string[] => [
    name,
    measure(own).toFixed(1),
    ...others.map((each) => `${measure(each).toFixed(1)} (${(measure(each) / measure(own)).toFixed(1)}×)`),
  ];
  const reachedByAll = (each: Effort[]): Effort[] => each.filter((_, object) => byAll[object]);
  writeTable('studio.md', 'clicks', [
    [`${own.length} objects in ${references.length} \`val\` frames`, ...names],
    [
      `Objects that reach ${TARGET_IOU} IoU, %`,
      ...efforts.map((each) => percent(mean(each.map(({ reached }) => Number(reached))))),
    ],
    row(`Clicks an object, on the ${reachedByAll(own).length} that all three reach`, (each) =>
      mean(reachedByAll(each).map(({ clicks }) => clicks)),
    ),
    row('The same, with each step of the wheel as a click', (each) =>
      mean(reachedByAll(each).map(({ clicks, wheelSteps }) => clicks + wheelSteps)),
    ),
    row(`Clicks on every object, at most ${CLICK_LIMIT}; a failure counts as ${CLICK_LIMIT}`, (each) =>
      mean(each.map(({ clicks, reached }) => (reached ? Math.min(clicks, CLICK_LIMIT) : CLICK_LIMIT))),
    ),
  ]);
}
