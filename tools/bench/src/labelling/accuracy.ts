// The shipped models on NYU's test split. Every figure is also worked out by the independent scorer, and must agree.
import { join } from 'node:path';
import { runPython } from '../measure';
import { NYU, scratchFolder, SHARED } from '../places';
import { percent, writeTable } from '../table';
import { figuresOf } from './command';

const TEST = ['--split', 'test'];
const LABEL_KEYS = ['pixelAccuracy', 'meanRecall', 'meanIoU', 'weightedIoU'];
const PROPOSAL_KEYS = ['bestOverlap', 'weightedBestOverlap'];
/** The scorer prints four decimals. */
const TOLERANCE = 1e-4;

const CLASS_LISTS = { nyu40: 'classes.csv', 'nyu40-realtime': 'classes.csv', nyu13: 'classes/nyu13.csv' };
const FINE_CLASSES = 'classes/nyu92.csv';

function agreedFigures(task: string, folder: string, flags: string[], keys: string[]): number[] {
  const ours = figuresOf('evaluate', NYU, '--task', task, '--predictions', folder, ...TEST, ...flags);
  const { stdout } = runPython(join(SHARED, 'tools/score.py'), [task, NYU, folder, ...TEST, ...flags]);
  const theirs = JSON.parse(stdout) as Record<string, number>;
  return keys.map((key) => {
    if (Math.abs(ours[key] - theirs[key]) <= TOLERANCE) return ours[key];
    throw new Error(`${key} is ${ours[key]} here and ${theirs[key]} by score.py.`);
  });
}

function labelScores(model: string, classes: string): string[] {
  const folder = scratchFolder();
  figuresOf('segment', NYU, ...TEST, '--model', model, '--export', 'labels', '--out', folder);
  return agreedFigures('labels', folder, ['--classes', join(NYU, classes)], LABEL_KEYS).map(percent);
}

function trainOnFineClasses(): string {
  const model = join(scratchFolder(), 'model');
  const flags = [
    '--from',
    'nyu40',
    '--classes',
    join(NYU, FINE_CLASSES),
    '--set',
    'scene.ground=floor',
    '--out',
    model,
  ];
  figuresOf('train', NYU, '--split', 'train', ...flags);
  return model;
}

function scoreLabels(): void {
  const rows = Object.entries(CLASS_LISTS).map(([model, classes]) => [`\`${model}\``, ...labelScores(model, classes)]);
  rows.push(['92 classes, trained from `nyu40`', ...labelScores(trainOnFineClasses(), FINE_CLASSES)]);
  writeTable('results.md', 'labels', [['Model', 'Pixel accuracy', 'Mean recall', 'Mean IoU', 'Weighted IoU'], ...rows]);
}

function scoreProposals(): void {
  const folder = scratchFolder();
  figuresOf('propose', NYU, ...TEST, '--top', '300', '--out', folder);
  const figures = agreedFigures('proposals', folder, ['--top', '300'], PROPOSAL_KEYS);
  writeTable('results.md', 'proposals', [
    ['Proposals', 'Best overlap', 'By size'],
    ['`nyu40`, top 300', ...figures.map((overlap) => overlap.toFixed(3))],
  ]);
}

export function scoreShippedModels(only?: string): void {
  if (only !== 'proposals') scoreLabels();
  if (only !== 'labels') scoreProposals();
}
