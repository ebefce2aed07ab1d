// The models with a backbone: on NYU's test split, with holes, and on a table seen from near by.
import { join } from 'node:path';
import { createRandom } from '@depthcut/core';
import { addHoles } from '@depthcut/geometry/internal';
import { openDataset, readIds, readLabelledFrame } from '@depthcut/io/node';
import { scoreLabels, tallyLabels } from '@depthcut/metrics';
import { loadModel, loadPipeline } from '@depthcut/presets';
import { figuresOf } from '../labelling/command';
import { datasetOf, framesOfSplit, spread } from '../nyu';
import { NYU, scratchFolder, SHARED } from '../places';
import { percent, writeTable } from '../table';
import { scoresOf, type Scores } from './scores';

const MODELS = ['nyu40-medium', 'nyu40-large'];
const HEADING = ['Pixel accuracy', 'Mean recall', 'Mean IoU', 'Calibration error'];
const HOLE_SHARES = [0, 0.5];
const HOLED_FRAMES = 109;

function cellsOf({ pixelAccuracy, meanRecall, meanIoU, calibrationError }: Scores): string[] {
  return [pixelAccuracy, meanRecall, meanIoU, calibrationError].map(percent);
}

export function scoreModels(): void {
  const rows = MODELS.flatMap((model) =>
    [true, false].map((depth) => [
      `\`${model}\`${depth ? '' : ', colour alone'}`,
      ...cellsOf(scoresOf(model, datasetOf(framesOfSplit('test'), { depth }))),
    ]),
  );
  writeTable('models.md', 'accuracy', [['Model', ...HEADING], ...rows]);
}

async function scoreHoles(model: string): Promise<number[]> {
  const [pipeline, dataset] = [await loadPipeline({ model }), await openDataset(NYU, { split: 'test' })];
  const table = await dataset.readClasses();
  const tallies = HOLE_SHARES.map((): ReturnType<typeof tallyLabels>[] => []);
  for (const reference of spread(dataset.frames, HOLED_FRAMES)) {
    const { frame, truth } = await readLabelledFrame(reference, table);
    for (const [index, share] of HOLE_SHARES.entries()) {
      const { labels } = await pipeline.segment(
        share > 0 ? addHoles(frame, createRandom(reference.name), share) : frame,
      );
      tallies[index].push(tallyLabels(labels, truth));
    }
  }
  await pipeline.dispose();
  return tallies.map((all) => scoreLabels(all, table.classes).meanIoU);
}

/** The share of the table top's pixels that get one of each group's classes. */
async function nameTable(model: string, groups: readonly string[][]): Promise<number[]> {
  const [tabletop, out] = [join(SHARED, 'tabletop'), scratchFolder()];
  figuresOf('segment', tabletop, '--model', model, '--export', 'labels', '--out', out);
  const given: number[] = [];
  for (const { name } of (await openDataset(tabletop)).frames) {
    const [truth, found] = await Promise.all(
      [tabletop, out].map((folder) => readIds(join(folder, 'labels', `${name}.png`))),
    );
    found.ids.forEach((id, pixel) => truth.ids[pixel] === 1 && (given[id] = (given[id] ?? 0) + 1));
  }
  const { classes } = await loadModel(model);
  const pixelsOf = (names?: string[]): number =>
    classes.reduce((sum, { id, name }) => sum + (names?.includes(name) === false ? 0 : (given[id] ?? 0)), 0);
  return groups.map((names) => pixelsOf(names) / pixelsOf());
}

export async function scoreOtherViews(): Promise<void> {
  const rows = [['Model', 'Mean IoU', 'With holes', 'Table called table, desk or counter', 'Called floor']];
  for (const model of ['nyu40', ...MODELS]) {
    const figures = [
      ...(await scoreHoles(model)),
      ...(await nameTable(model, [['table', 'desk', 'counter'], ['floor']])),
    ];
    rows.push([`\`${model}\``, ...figures.map(percent)]);
  }
  writeTable('models.md', 'other views', rows);
}
