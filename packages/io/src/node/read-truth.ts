import type { LabelledFrame, Size, Truth } from '@depthcut/core';
import { sameSize } from '@depthcut/geometry';
import type { ClassTable } from '../dataset/classes';
import { createTruth } from '../dataset/truth';
import type { FrameReport } from '../frame-report';
import { decodeIds, type IdImage } from '../images/ids';
import { fileError } from '../input-file';
import { sizeText } from '../limits';
import type { FrameReference } from './dataset';
import { readInputFile } from './files';
import { readFrameWithReport } from './read-frame';
import { sharpCodecs } from './sharp-codecs';

/** The ids in a grey or indexed PNG, exactly. */
export async function readIds(path: string): Promise<IdImage> {
  return decodeIds(await readInputFile(path), sharpCodecs);
}

/** `read` is the label file, if the caller has it already. */
export async function readTruth(reference: FrameReference, table: ClassTable, read?: IdImage): Promise<Truth> {
  const { name, color, labels, instances } = reference;
  if (!labels) throw fileError({ name: color }, `has no labels: labels/${name}.png is missing.`);
  const stored = read ?? (await readIds(labels));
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

export function checkSameSize(name: string, size: Size, otherName: string, other: Size): void {
  if (!sameSize(size, other))
    throw fileError({ name }, `is ${sizeText(size)}, but ${otherName} is ${sizeText(other)}.`);
}
