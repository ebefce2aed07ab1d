import {
  ConfigError,
  objectSelector,
  suggest,
  type Frame,
  type Labelling,
  type ObjectFilter,
  type Pipeline,
  type RunOptions,
} from '@depthcut/core/internal';
import type { CocoObject, RgbImage } from '@depthcut/io/internal';
import { OPERATIONS, type FrameSummary, type OperationName } from './operations';
import { keepingTop, shortfallWarnings } from './top-proposals';

/** What to make of a frame. */
export interface OperationRequest extends ObjectFilter {
  readonly operation: OperationName;
  readonly exports: readonly string[];
  /** How many proposals to give, as far as there are that many. By default, what the ranker keeps. */
  readonly top?: number;
}

export interface OperationResult {
  /** By export, in the order that they were asked for. `coco` has no file of one frame. */
  readonly files: Readonly<Record<string, Uint8Array>>;
  readonly cocoObjects?: readonly CocoObject[];
  readonly summary?: FrameSummary;
  readonly warnings: readonly string[];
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
  { operation, exports, top, minScore, only }: OperationRequest,
  results?: RunOptions['results'],
): Promise<OperationResult> {
  const { exporters, summarize, cocoObjects } = OPERATIONS[operation];
  const select = objectSelector(pipeline.classes, { minScore, only });
  const run = keepingTop(pipeline, top).open(frame, { results });
  let selected: Promise<Labelling> | undefined;
  const labelling = (): Promise<Labelling> => (selected ??= run.get('labelling').then(select));
  const encodeJpeg = async (image: RgbImage): Promise<Uint8Array> =>
    (await pipeline.registry.host.get('codecs')).encodeJpeg(image);
  const context = { frame, run, classes: pipeline.classes, labelling, top, encodeJpeg };
  const files: Record<string, Uint8Array> = {};
  for (const name of exports.filter((each) => each !== 'coco')) files[name] = await exporters[name](context);
  const summary = await summarize?.(context);
  return {
    files,
    summary,
    warnings: shortfallWarnings(summary?.proposals, top),
    cocoObjects: exports.includes('coco') ? await cocoObjects?.(context) : undefined,
    timings: run.timings,
  };
}
