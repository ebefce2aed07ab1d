import { readFileSync } from 'node:fs';
import type { LabelledFrame, Truth } from '@depthcut/core/internal';
import type { ReportedFrame } from '../assemble-frame';
import type { ClassTable } from '../dataset/classes';
import { labelledFrameIn, truthIn, type FrameReader, type FrameReference } from '../dataset/dataset';
import { decodeStoredDepth } from '../depth/stored-depth';
import { decodeIds, type IdImage } from '../images/ids';
import { noteProblem } from '../problems';
import { readInputFile } from './files';
import { hashBytes } from './output-folder';
import { readFrame, readFrameWithReport, resolveCamera } from './read-frame';
import { sharpCodecs } from './sharp-codecs';

/** The ids in a grey or indexed PNG, exactly. */
export async function readIds(path: string): Promise<IdImage> {
  return decodeIds(await readInputFile(path), sharpCodecs);
}

/** Reads any reference whose files are on disk, on any thread or machine. */
export const fileReader: Required<FrameReader> = {
  readFrame: readFrameWithReport,

  readLabels: async ({ labels, instances }) => ({
    labels: await readIds(labels),
    instances: instances === undefined ? undefined : await readIds(instances),
  }),

  async fingerprint(reference, labelled) {
    const { name, color, depth, labels, instances, depthUnit, depthEncoding } = reference;
    const hashes = (paths: (string | undefined)[]): unknown[] =>
      paths.map((path) => path && hashBytes(readFileSync(path)));
    const hash = (...values: unknown[]): string => hashBytes(Buffer.from(JSON.stringify(values)));
    try {
      const camera = await resolveCamera(reference);
      const frame = hash(hashes([color, depth]), camera && { ...camera, name: undefined }, depthUnit, depthEncoding);
      const truth = labelled ? [labels, instances] : [];
      return { frame, whole: hash(frame, name, color, depth, camera, truth, hashes(truth)) };
    } catch {
      // Reading the frame will say why.
      return undefined;
    }
  },

  async diagnose(reference) {
    const problems: string[] = [];
    const { depth } = reference;
    await noteProblem(problems, () => readFrame({ ...reference, depth: undefined, camera: [] }));
    await noteProblem(problems, () => resolveCamera(reference));
    // Raw depth takes its size from the colour image.
    if (depth && !/\.raw$/i.test(depth))
      await noteProblem(problems, async () => decodeStoredDepth(await readInputFile(depth), sharpCodecs));
    return problems;
  },
};

export async function readTruth(reference: FrameReference, table: ClassTable): Promise<Truth> {
  return (await truthIn(fileReader, reference, table)).truth;
}

export function readLabelledFrame(
  reference: FrameReference,
  table: ClassTable,
): Promise<LabelledFrame & ReportedFrame> {
  return labelledFrameIn(fileReader, reference, table);
}
