import { join } from 'node:path';
import type { ClassList, LabelledFrame, Size, Truth } from '@depthcut/core';
import { sameSize } from '@depthcut/geometry';
import type { ClassTable } from '../dataset/classes';
import { createTruth } from '../dataset/truth';
import type { FrameReport } from '../frame';
import { decodeIds, type IdImage } from '../images/ids';
import { fileError } from '../input-file';
import { sizeText } from '../limits';
import { outputPath } from '../outputs/layout';
import type { FrameReference } from './dataset';
import { readInputFile } from './files';
import { readFrameWithReport } from './read-frame';
import { sharpCodecs } from './sharp-codecs';

/** The ids in a grey or indexed PNG, exactly. */
export async function readIds(path: string): Promise<IdImage> {
  return decodeIds(await readInputFile(path), sharpCodecs);
}

export async function readTruth(reference: FrameReference, table: ClassTable): Promise<Truth> {
  const { name, color, labels, instances } = reference;
  if (!labels) throw fileError({ name: color }, `has no labels: labels/${name}.png is missing.`);
  const stored = await readIds(labels);
  if (!instances) return createTruth(labels, stored, table);
  const objects = await readIds(instances);
  checkSameSize(instances, objects, labels, stored);
  return createTruth(labels, stored, table, objects);
}

export async function readLabelledFrame(
  reference: FrameReference,
  table: ClassTable,
): Promise<LabelledFrame & { readonly report: FrameReport }> {
  const { frame, report } = await readFrameWithReport(reference);
  const truth = await readTruth(reference, table);
  checkSameSize(reference.labels ?? reference.name, truth, reference.color, frame);
  return { frame, truth, report };
}

/** The class ids in `folder/labels/NAME.png`, written by any tool. `size` is the truth's. */
export async function readPrediction(
  folder: string,
  name: string,
  size: Size,
  classes: ClassList,
): Promise<Uint16Array> {
  const path = join(folder, outputPath('labels', name));
  const image = await readIds(path);
  checkSameSize(path, image, 'its truth', size);
  const known = new Set([0, ...classes.map(({ id }) => id)]);
  const unknown = image.ids.find((id, pixel) => id !== image.ids[pixel - 1] && !known.has(id));
  if (unknown !== undefined) {
    throw fileError(
      { name: path },
      `holds id ${unknown}, which is not a class. Predictions hold the ids of the class list, and 0 for none.`,
    );
  }
  return image.ids;
}

export function checkSameSize(name: string, size: Size, otherName: string, other: Size): void {
  if (!sameSize(size, other))
    throw fileError({ name }, `is ${sizeText(size)}, but ${otherName} is ${sizeText(other)}.`);
}
