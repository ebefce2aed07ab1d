import { join } from 'node:path';
import {
  collectInMemory,
  Pipeline,
  trainModel,
  type ClassList,
  type Collect,
  type LabelledFrame,
  type Model,
} from '@depthcut/core/internal';
import { openDataset, readLabelledFrame } from '@depthcut/io/node';
import { spread } from '../nyu';
import { NYU } from '../places';

export interface Split {
  readonly names: readonly string[];
  readonly classes: ClassList;
  readonly read: (name: string) => Promise<LabelledFrame>;
}

/** At most `frames` of a split of NYU, with the 92 classes. */
export async function openSplit(split: string, frames: number): Promise<Split> {
  const dataset = await openDataset(NYU, { split, classes: join(NYU, 'classes/nyu92.csv') });
  const table = await dataset.readClasses();
  const references = spread(dataset.frames, frames);
  const names = references.map(({ name }) => name);
  return { names, classes: table.classes, read: (name) => readLabelledFrame(references[names.indexOf(name)], table) };
}

const REPORT_EVERY = 100;

export function report(task: string, done: number, total: number): void {
  if (done === total || done % REPORT_EVERY === 0) console.error(`${task}: ${done} of ${total}`);
}

/** Trains every stage of a pipeline from nothing, on this thread. */
export async function train(
  { registry, config }: Pipeline,
  { names, classes, read }: Split,
  collect: Collect = collectInMemory(registry, read),
): Promise<Pipeline> {
  const model: Model = await trainModel({
    registry,
    config,
    classes,
    frames: names,
    collect,
    onProgress: ({ step, stages, done, total }) => step === 'collect' && report(stages[0], done, total),
  });
  return new Pipeline(registry, config, model);
}
