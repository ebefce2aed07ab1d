// NYU's val split as other cameras and mountings would see it, labelled by a model that has seen only the fit split.
import { join } from 'node:path';
import { createRandom, type LabelledFrame, type Random } from '@depthcut/core/internal';
import { addHoles, coarsenDepth, reframe, resizeLabelledFrame } from '@depthcut/geometry';
import { openDataset, readLabelledFrame } from '@depthcut/io/node';
import { scoreLabels, tallyLabels, type LabelTally } from '@depthcut/metrics/internal';
import { loadPipeline } from '@depthcut/presets';
import { NYU, scratchFolder } from '../places';
import { percent, writeTable } from '../table';
import { figuresOf } from './command';

const ANGLE = 15;
/** The share of the width that is left when a frame is turned by `ANGLE` and cut to a rectangle. */
const TURNED_CROP = 0.76;

const CHANGES: Record<string, (labelled: LabelledFrame, random: Random) => LabelledFrame> = {
  Unchanged: (labelled) => labelled,
  'Holes in 15% of the depth': ({ frame, truth }, random) => ({ truth, frame: addHoles(frame, random, 0.15) }),
  '1280×960': (labelled) => resizeLabelledFrame(labelled, { width: 1280, height: 960 }),
  'Depth at 256×192': ({ frame, truth }) => ({ truth, frame: coarsenDepth(frame, { width: 256, height: 192 }) }),
  [`Rolled ${ANGLE}°, and cut to the rectangle that is left`]: (labelled, random) =>
    reframe(labelled, { roll: random.below(2) ? ANGLE : -ANGLE }),
  'The same cut with no roll': (labelled) => reframe(labelled, { crop: TURNED_CROP }),
};

/** As `nyu40` is trained, with half the passes. */
const SETTINGS = [
  'scene.ground=floor',
  'train.copies=3',
  'descriptors.convnet.backbone.epochs=20',
  'regressor.epochs=6',
];

function trainOnFit(): string {
  const model = join(scratchFolder(), 'model');
  figuresOf(
    'train',
    NYU,
    '--split',
    'fit',
    '--from',
    'none',
    ...SETTINGS.flatMap((setting) => ['--set', setting]),
    '--out',
    model,
  );
  return model;
}

/** `model` saves the training, if it was trained as above. */
export async function scoreRobustness(model = trainOnFit()): Promise<void> {
  const pipeline = await loadPipeline({ model });
  const dataset = await openDataset(NYU, { split: 'val' });
  const table = await dataset.readClasses();
  const changes = Object.entries(CHANGES).map(([name, change]) => ({ name, change, tallies: [] as LabelTally[] }));
  for (const reference of dataset.frames) {
    const original = await readLabelledFrame(reference, table);
    for (const { change, tallies } of changes) {
      const { frame, truth } = change(original, createRandom(reference.name));
      tallies.push(tallyLabels((await pipeline.segment(frame)).labels, truth));
    }
  }
  const scores = changes.map(({ tallies }) => scoreLabels(tallies, table.classes).meanIoU);
  const rows = changes.map(({ name }, index) => [
    name,
    percent(scores[index]),
    index > 0 ? percent(scores[index] - scores[0]) : '',
  ]);
  writeTable('results.md', 'robustness', [['Frames', 'Mean IoU', 'Change'], ...rows]);
}
