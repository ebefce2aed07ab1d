// What the engine knows of a dataset, whether it lies in a folder, in a browser's database or in memory.
import type { LabelledFrame, Size, Truth } from '@depthcut/core/internal';
import { sameSize } from '@depthcut/geometry/internal';
import type { ReportedFrame } from '../assemble-frame';
import type { Calibration } from '../cameras/calibration';
import type { DepthOptions } from '../depth/unit';
import type { IdImage } from '../images/ids';
import { fileError } from '../input-file';
import { sizeText } from '../limits';
import type { ClassTable } from './classes';
import { createTruth } from './truth';

export interface FrameOptions extends DepthOptions {
  /**
   * A file, a preset's name, or the numbers themselves, laid over the camera files that are found with the input;
   * or several files in place of those, each laid over the ones before it.
   */
  readonly camera?: string | Calibration | string[];
}

/** Where a frame's files are. Plain data, so it can be sent to a worker. */
export interface FrameSource extends FrameOptions {
  /** An image, or an organised point cloud that holds the depth too. */
  readonly color: string;
  readonly depth?: string;
}

/** One frame of a dataset. */
export interface FrameReference extends FrameSource {
  readonly name: string;
  /** Absent if the frame has no labels. */
  readonly labels?: string;
  readonly instances?: string;
}

/** Ids as they are stored, before a class list says what they mean. */
export interface StoredLabels {
  readonly labels: IdImage;
  readonly instances?: IdImage;
}

/** Each changes whenever what it stands for does. */
export interface Fingerprint {
  /** All that makes the `Frame`. */
  readonly frame: string;
  /** The same with the names, which reports and samples depend on, and with the labels if they were asked for. */
  readonly whole: string;
}

export interface FrameReader {
  readFrame(reference: FrameReference): Promise<ReportedFrame>;
  readLabels(reference: FrameReference & { readonly labels: string }): Promise<StoredLabels>;
  /** Without one, nothing of the frame is cached. */
  fingerprint?(reference: FrameReference, labelled: boolean): Promise<Fingerprint | undefined>;
  /** What is wrong with each part of a frame that failed, so that one bad file hides no other. */
  diagnose?(reference: FrameReference): Promise<string[]>;
}

export interface Dataset extends FrameReader {
  /** What messages call it. */
  readonly folder: string;
  readonly frames: readonly FrameReference[];
  readonly splits?: readonly string[];
  /** What listing it showed to be wrong, and to be worth knowing. */
  readonly problems?: readonly string[];
  readonly warnings?: readonly string[];
  /** False if `readClasses` would find no list. */
  readonly hasClasses?: boolean;
  readClasses(): Promise<ClassTable>;
}

export function checkSameSize(name: string, size: Size, otherName: string, other: Size): void {
  if (!sameSize(size, other)) throw fileError(name, `is ${sizeText(size)}, but ${otherName} is ${sizeText(other)}.`);
}

/** The truth, and the ids that it was made from. `frame` is the size that it must have. */
export async function truthIn(
  reader: FrameReader,
  reference: FrameReference,
  table: ClassTable,
  frame?: Size,
): Promise<{ truth: Truth; stored: Uint16Array }> {
  const { name, color, labels: path } = reference;
  if (!path) throw fileError(color, `has no labels: labels/${name}.png is missing.`);
  const { labels, instances } = await reader.readLabels({ ...reference, labels: path });
  if (instances) checkSameSize(reference.instances ?? name, instances, path, labels);
  const truth = createTruth(path, labels, table, instances);
  if (frame) checkSameSize(path, truth, color, frame);
  return { truth, stored: labels.ids };
}

export async function labelledFrameIn(
  reader: FrameReader,
  reference: FrameReference,
  table: ClassTable,
): Promise<LabelledFrame & ReportedFrame> {
  const read = await reader.readFrame(reference);
  return { ...read, truth: (await truthIn(reader, reference, table, read.frame)).truth };
}
