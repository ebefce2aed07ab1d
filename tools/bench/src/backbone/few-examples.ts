// Eight classes that NYU's 40 lump together, from five frames each: all at once, and each added to the 40.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ClassInfo } from '@depthcut/core/internal';
import { countIds, encodeClasses, type ClassTable } from '@depthcut/io/internal';
import { openDataset, readIds } from '@depthcut/io/node';
import { CORES, figuresOf } from '../labelling/command';
import { runDepthcut } from '../measure';
import { datasetOf, framesOfSplit } from '../nyu';
import { NYU, scratchFolder } from '../places';
import { percent, writeTable } from '../table';
import { mean, scoresOf } from './scores';

const NEW8 = join(NYU, 'classes/new8.csv');
const TEST = [NYU, '--split', 'new8-test'];
const EXAMPLES = 5;
const ADDED_ID = 41;

export function learnEight(): void {
  const rows = ['nyu40', 'nyu40-medium', 'nyu40-large'].map((from) => {
    const model = join(scratchFolder(), 'model');
    const { seconds } = runDepthcut(
      ['train', NYU, '--split', 'new8-train', '--classes', NEW8, '--from', from, '--out', model],
      CORES,
      scratchFolder(),
    );
    const eight = scoresOf(model, TEST, '--classes', NEW8).classes.filter(({ name }) => name !== 'background');
    const figures = (['iou', 'precision', 'recall'] as const).map((key) =>
      percent(mean(eight.map((scores) => scores[key]))),
    );
    return [`\`${from}\``, ...figures, seconds.toFixed(0)];
  });
  writeTable('training.md', 'eight', [
    ['From', 'Mean IoU', 'Precision', 'Recall', `Training on ${CORES} cores, s`],
    ...rows,
  ]);
}

/** The flags for a list of the 40 and one more. With `alone`, only that one is labelled. */
function listWith(forty: ClassTable, added: ClassInfo, storedId: number, { alone }: { alone: boolean }): string[] {
  // A class needs some stored id, so those that are not labelled get one that no file holds.
  const others = alone
    ? [...forty.classOfStored.map(() => 0), ...forty.classes.map(({ id }) => id)]
    : forty.classOfStored;
  const file = join(scratchFolder(), 'classes.csv');
  writeFileSync(file, encodeClasses([...forty.classes, { ...added, id: ADDED_ID }], others.with(storedId, ADDED_ID)));
  return ['--classes', file];
}

export async function addEach(from = 'nyu40-medium'): Promise<void> {
  const [forty, eight] = await Promise.all(
    [{}, { classes: NEW8 }].map(async (options) => (await openDataset(NYU, options)).readClasses()),
  );
  const frames = await Promise.all(
    framesOfSplit('new8-train').map(async (name) => ({
      name,
      pixels: countIds((await readIds(join(NYU, 'labels', `${name}.png`))).ids),
    })),
  );
  const before = scoresOf(from, TEST).meanIoU;
  const results = eight.classes.slice(1).map((added) => {
    const storedId = eight.classOfStored.indexOf(added.id);
    const best = frames.toSorted((a, b) => (b.pixels[storedId] ?? 0) - (a.pixels[storedId] ?? 0)).slice(0, EXAMPLES);
    const model = join(scratchFolder(), 'model');
    const painted = listWith(forty, added, storedId, { alone: true });
    figuresOf(
      'train',
      ...datasetOf(best.map(({ name }) => name)),
      ...painted,
      '--from',
      from,
      '--no-hold-out',
      '--out',
      model,
    );
    const { classes } = scoresOf(model, TEST, ...listWith(forty, added, storedId, { alone: false }));
    const [own, old] = [true, false].map((isOwn) =>
      classes.filter(({ name }) => (name === added.name) === isOwn).map(({ iou }) => iou),
    );
    return { name: added.name, iou: own[0], change: mean(old) - before };
  });
  const average = {
    name: '**Mean**',
    iou: mean(results.map(({ iou }) => iou)),
    change: mean(results.map(({ change }) => change)),
  };
  writeTable('training.md', 'added', [
    [`Added to \`${from}\``, 'Its IoU', 'Change in the mean IoU of the 40'],
    ...[...results, average].map(({ name, iou, change }) => [name, percent(iou), percent(change)]),
  ]);
}
