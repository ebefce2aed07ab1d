import type { FrameRun, Pipeline, ProductCache, ProductName, StageNode } from '@depthcut/core/internal';
import type { ReportedFrame } from '@depthcut/io/internal';
import { Dataset } from '../storage/dataset';
import { pipelineOf } from './pipelines';
import { Recent } from '../recent';
import { frameKey, type FrameRequest, type Recipe } from './requests';

/** A decoded frame, with what any pipeline has made of it. */
interface OpenFrame extends ReportedFrame {
  readonly cache: ProductCache;
  /** How long each product took, by its key in the cache. */
  readonly milliseconds: Map<string, number>;
}

export interface StageTime {
  readonly path: string;
  readonly milliseconds: number;
  /** False where an earlier result was used again. */
  readonly ran: boolean;
}

export interface Visit extends OpenFrame {
  readonly pipeline: Pipeline;
  readonly run: FrameRun;
}

/** About five whole runs. Beyond that, a frame's products are dropped. */
const MOST_PRODUCTS = 150;

const frames = new Recent<OpenFrame>(3);

export function openFrame(request: FrameRequest, read?: ReportedFrame): Promise<OpenFrame> {
  return frames.get(frameKey(request), async () => ({
    ...(read ?? (await new Dataset(request.place).readFrame(request.entry))),
    cache: new Map(),
    milliseconds: new Map(),
  }));
}

/** Works on a frame in a pipeline. Only the stages that no earlier visit ran are run. */
export async function visit<Result>(
  request: FrameRequest,
  recipe: Recipe,
  work: (visit: Visit) => Promise<Result>,
): Promise<Result> {
  const [open, pipeline] = await Promise.all([openFrame(request), pipelineOf(recipe)]);
  if (open.cache.size > MOST_PRODUCTS) open.cache.clear();
  const run = pipeline.open(open.frame, { cache: open.cache });
  try {
    return await work({ ...open, pipeline, run });
  } finally {
    for (const [path, milliseconds] of Object.entries(run.timings))
      open.milliseconds.set(await pipeline.keyOf(pipeline.graph.nodeAt(path)), milliseconds);
  }
}

/** Every stage on the way to some products, in the order in which they run, whether it ran in this visit or before. */
export async function timesOf(
  { pipeline, run, milliseconds }: Visit,
  products: readonly ProductName[],
): Promise<StageTime[]> {
  const nodes = new Set<StageNode>();
  const add = (node: StageNode | string): void => {
    if (typeof node === 'string' || nodes.has(node)) return;
    for (const { from } of node.inputs.values()) add(from);
    nodes.add(node);
  };
  for (const product of products) add(pipeline.graph.giverOf(product));
  return Promise.all(
    [...nodes].map(async (node) => {
      const ran = node.path in run.timings;
      const time = ran ? run.timings[node.path] : milliseconds.get(await pipeline.keyOf(node));
      return { path: node.path, milliseconds: time ?? 0, ran };
    }),
  );
}
