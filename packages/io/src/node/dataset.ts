import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '@depthcut/core';
import { parseClasses, type ClassTable } from '../dataset/classes';
import type { Dataset, FrameOptions, FrameSource } from '../dataset/dataset';
import { describeDataset, readTableOf, type DatasetFacts } from '../dataset/inspect-dataset';
import { factsOf, inspectReference, type Findings, type FrameFacts } from '../dataset/inspect-frame';
import { CLASSES_FILE, Layout } from '../dataset/layout';
import { fileError } from '../input-file';
import { fileReader } from './file-reader';
import { readInputFile } from './files';
import { folderAt } from './folder';
import { readFrameWithReport } from './read-frame';

export interface DatasetOptions extends FrameOptions {
  /** The name of a list in `splits/`. By default, all frames. */
  readonly split?: string;
  /** A class list to use in place of the dataset's `classes.csv`. */
  readonly classes?: string;
}

/** Lists a dataset's frames, and reads none of them. */
export async function openDataset(folder: string, options: DatasetOptions = {}): Promise<Dataset> {
  const dataset = await listDataset(folder, options);
  if (dataset.problems?.length) throw new InputError(dataset.problems[0]);
  return dataset;
}

/** As `openDataset`, but goes on past what is wrong with single frames. */
export async function listDataset(folder: string, options: DatasetOptions = {}): Promise<Dataset> {
  if (!existsSync(folder)) throw fileError(folder, 'there is no such folder.');
  if (!statSync(folder).isDirectory()) throw fileError(folder, 'is a file, not a dataset folder.');
  const layout = new Layout(folderAt({ folder }));
  if (layout.colors.size === 0) {
    throw fileError(
      folder,
      'is not a dataset: it has no images in color/. "depthcut import" makes one from a folder of captures.',
    );
  }
  const { split, classes = join(folder, CLASSES_FILE), camera, depthUnit, depthEncoding } = options;
  const frames = await layout.frames(split);
  return {
    ...fileReader,
    folder,
    frames: frames.map((frame) => ({ ...frame, camera: camera ?? frame.camera, depthUnit, depthEncoding })),
    splits: [...layout.splits.keys()],
    problems: layout.problems,
    warnings: layout.warnings,
    hasClasses: options.classes !== undefined || existsSync(classes),
    readClasses: () => readClasses(classes),
  };
}

export async function readClasses(path: string): Promise<ClassTable> {
  return parseClasses(await readInputFile(path));
}

export async function inspectFrame(source: FrameSource): Promise<FrameFacts> {
  return factsOf(await readFrameWithReport(source), source);
}

/** Reads every file of a dataset on this thread, and lists all that is wrong. */
export async function inspectDataset(folder: string, options: DatasetOptions = {}): Promise<DatasetFacts> {
  const dataset = await listDataset(folder, options);
  const classes = await readTableOf(dataset);
  const findings: Findings[] = [];
  for (const frame of dataset.frames) findings.push(await inspectReference(dataset, frame, classes.table));
  return describeDataset(dataset, classes, findings);
}
