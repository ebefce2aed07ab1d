import type { Camera, Size } from '@depthcut/core/internal';
import type { ReportedFrame } from '../assemble-frame';
import type { DepthReport } from '../frame-report';
import { noteProblem } from '../problems';
import type { ClassTable } from './classes';
import { countIds, type IdCounts } from './coverage';
import { checkSameSize, truthIn, type FrameReader, type FrameReference, type FrameSource } from './dataset';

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

export function factsOf({ frame, report }: ReportedFrame, source: FrameSource): FrameFacts {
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

/** Reads a frame and its labels, and lists what is wrong instead of throwing it. */
export async function inspectReference(
  reader: FrameReader,
  reference: FrameReference,
  table?: ClassTable,
): Promise<Findings> {
  const problems: string[] = [];
  const { color, labels } = reference;
  const frame = await noteProblem(problems, async () => factsOf(await reader.readFrame(reference), reference));
  if (!frame) problems.push(...((await reader.diagnose?.(reference)) ?? []));
  const storedPixels = await noteProblem(problems, async () => {
    if (!labels) return undefined;
    if (table) return countIds((await truthIn(reader, reference, table, frame)).stored);
    const stored = await reader.readLabels({ ...reference, labels });
    if (frame) checkSameSize(labels, stored.labels, color, frame);
    return undefined;
  });
  return { frame, storedPixels, problems: [...new Set(problems)] };
}
