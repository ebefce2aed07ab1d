import type { Camera, Size } from '@depthcut/core';
import type { DepthReport, ReportedFrame } from '../frame';
import { readFrameWithReport, type FrameSource } from './read-frame';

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

/** With more holes than this, most of what the pipeline sees is filled in. */
const MANY_HOLES = 0.6;

export async function inspectFrame(source: FrameSource): Promise<FrameFacts> {
  return describeFrame(await readFrameWithReport(source), source);
}

export function describeFrame({ frame, report }: ReportedFrame, source: FrameSource): FrameFacts {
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
