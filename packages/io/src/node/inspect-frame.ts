import type { Camera, Size } from '@depthcut/core';
import type { ClassTable } from '../dataset/classes';
import { countIds, type IdCounts } from '../dataset/coverage';
import { decodeStoredDepth } from '../depth/stored-depth';
import type { DepthReport } from '../frame-report';
import type { FrameReference } from './dataset';
import { readInputFile } from './files';
import { noteProblem } from './problems';
import { readFrame, readFrameWithReport, resolveCamera, type FrameSource } from './read-frame';
import { checkSameSize, readIds, readTruth } from './read-truth';
import { sharpCodecs } from './sharp-codecs';

export interface DepthFacts extends DepthReport {
  /** The least and the greatest distance, in metres. */
  readonly nearest: number;
  readonly farthest: number;
  /** The share of pixels with no measurement. */
  readonly holes: number;
}

export interface FrameFacts extends Size {
  readonly camera: Camera;
  /** Absent if there was no camera file or preset. */
  readonly cameraSource?: string;
  readonly depth?: DepthFacts;
  readonly warnings: readonly string[];
}

/** What one frame of a dataset holds. Plain data. */
export interface Findings {
  readonly frame?: FrameFacts;
  readonly storedPixels?: IdCounts;
  readonly problems: readonly string[];
}

/** With more holes than this, most of what the pipeline sees is filled in. */
const MANY_HOLES = 0.6;

export async function inspectFrame(source: FrameSource): Promise<FrameFacts> {
  const { frame, report } = await readFrameWithReport(source);
  const { width, height, camera, depth } = frame;
  const facts = { width, height, camera, cameraSource: report.camera, warnings: report.warnings };
  if (!depth || !report.depth) return facts;
  let [nearest, farthest, missing] = [Infinity, 0, 0];
  for (let pixel = 0; pixel < depth.length; pixel++) {
    if (depth[pixel] === 0) missing++;
    else if (depth[pixel] < nearest) nearest = depth[pixel];
    if (depth[pixel] > farthest) farthest = depth[pixel];
  }
  const holes = missing / depth.length;
  const sparse =
    holes > MANY_HOLES ? [`${source.depth ?? source.color}: ${Math.round(100 * holes)}% of the depth is missing.`] : [];
  return { ...facts, depth: { ...report.depth, nearest, farthest, holes }, warnings: [...report.warnings, ...sparse] };
}

/** As `inspectFrame`, with the labels too, and with what is wrong listed instead of thrown. */
export async function inspectReference(reference: FrameReference, table?: ClassTable): Promise<Findings> {
  const problems: string[] = [];
  const { color, depth, labels } = reference;
  const frame = await noteProblem(problems, () => inspectFrame(reference));
  if (!frame) {
    // One bad file must not hide another.
    await noteProblem(problems, () => readFrame({ ...reference, depth: undefined, camera: [] }));
    await noteProblem(problems, () => resolveCamera(reference));
    // Raw depth takes its size from the colour image.
    if (depth && !/\.raw$/i.test(depth))
      await noteProblem(problems, async () => decodeStoredDepth(await readInputFile(depth), sharpCodecs));
  }
  const countLabels = async (path: string): Promise<IdCounts | undefined> => {
    const stored = await readIds(path);
    if (table) await readTruth(reference, table, stored);
    if (frame) checkSameSize(path, stored, color, frame);
    return table && countIds(stored.ids);
  };
  const storedPixels = labels ? await noteProblem(problems, () => countLabels(labels)) : undefined;
  return { frame, storedPixels, problems: [...new Set(problems)] };
}
