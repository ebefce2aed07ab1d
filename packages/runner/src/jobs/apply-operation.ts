import { ConfigError, suggest, type Frame, type Pipeline, type ProductCache } from '@depthcut/core';
import type { CocoObject } from '@depthcut/io';
import { OPERATIONS, type FrameSummary, type OperationName } from './operations';

/** What to make of a frame. */
export interface OperationRequest {
  readonly operation: OperationName;
  readonly exports: readonly string[];
  /** The most proposals to give. */
  readonly top?: number;
}

export interface OperationResult {
  /** By export, in the order that they were asked for. `coco` has no file of one frame. */
  readonly files: Readonly<Record<string, Uint8Array>>;
  readonly cocoObjects?: readonly CocoObject[];
  readonly summary?: FrameSummary;
  /** Milliseconds in each stage that ran, by path. */
  readonly timings: Readonly<Record<string, number>>;
}

/** The distinct exports, by default the operation's usual ones. Throws if it cannot make one of them. */
export function chooseExports(operation: OperationName, exports = OPERATIONS[operation].defaultExports): string[] {
  const { exporters, cocoObjects } = OPERATIONS[operation];
  const known = [...Object.keys(exporters), ...(cocoObjects ? ['coco'] : [])];
  const unknown = exports.find((name) => !known.includes(name));
  if (unknown !== undefined)
    throw new ConfigError(`${operation} cannot export "${unknown}". ${suggest(unknown, known)}`);
  return [...new Set(exports)];
}

/** From a frame to the bytes of its files, for an output folder or a response. */
export async function applyOperation(
  pipeline: Pipeline,
  frame: Frame,
  { operation, exports, top }: OperationRequest,
  cache?: ProductCache,
): Promise<OperationResult> {
  const { exporters, summarize, cocoObjects } = OPERATIONS[operation];
  const run = pipeline.open(frame, { cache });
  const context = { frame, run, classes: pipeline.classes, top };
  const files: Record<string, Uint8Array> = {};
  for (const name of exports.filter((each) => each !== 'coco')) files[name] = await exporters[name](context);
  return {
    files,
    summary: await summarize?.(context),
    cocoObjects: exports.includes('coco') ? await cocoObjects?.(context) : undefined,
    timings: run.timings,
  };
}
