// Everything is trained from nothing, since the shipped model has seen the training frames.
import { join } from 'node:path';
import { partOfSplit } from '../nyu';
import { NYU, scratchFolder } from '../places';
import { percent, writeTable } from '../table';
import { figuresOf } from './command';

/** All 795 frames give the shipped model. */
const FRAME_COUNTS = [5, 20, 50, 200];

export function scoreLearningCurve(): void {
  const rows = FRAME_COUNTS.map((count) => {
    const model = join(scratchFolder(), 'model');
    figuresOf('train', ...partOfSplit('train', count), '--from', 'none', '--no-hold-out', '--out', model);
    const { pixelAccuracy, meanIoU } = figuresOf('evaluate', NYU, '--split', 'test', '--model', model);
    return [String(count), percent(pixelAccuracy), percent(meanIoU)];
  });
  writeTable('results.md', 'learning curve', [['Training frames', 'Pixel accuracy', 'Mean IoU'], ...rows]);
}
