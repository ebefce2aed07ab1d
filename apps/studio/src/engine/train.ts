import {
  createCollector,
  digest,
  encodeModel,
  InputError,
  trainModel,
  type Collect,
  type Collected,
  type LabelledFrame,
  type Registry,
  type TrainingProgress,
} from '@depthcut/core';
import type { ClassTable, ReportedFrame } from '@depthcut/io';
import { Dataset, truthOf } from '../storage/dataset';
import { frameKey, openFrame } from './open-frames';
import { modelOf, registryOf } from './pipelines';
import type { FrameRequest, Recipe } from './requests';

export interface LabelledRequest extends FrameRequest {
  /** Changes whenever the frame's labels do. */
  readonly version: number;
}

export interface Training {
  /** Its model is the one to start from. */
  readonly recipe: Recipe;
  readonly frames: readonly LabelledRequest[];
  readonly table: ClassTable;
}

export interface Trained {
  readonly bytes: Uint8Array<ArrayBuffer>;
  readonly frames: number;
}

/** What a frame's labels come to. It is kept, with the frame's samples, until they change. */
interface Studied {
  readonly request: LabelledRequest;
  readonly hasLabels: boolean;
  readonly distance?: number;
  readonly samples: Map<string, Collected>;
}

let studied = new Map<string, Studied>();

async function load(request: FrameRequest, table: ClassTable): Promise<LabelledFrame & ReportedFrame> {
  const { frame, report } = await openFrame(request);
  const annotation = await new Dataset(request.place).readAnnotation(request.entry, frame, table);
  return { frame, report, truth: truthOf(annotation, table) };
}

/** Trains as `depthcut train` does. Only the frames that changed since the last time are read and sampled again. */
export async function train(
  { recipe, frames, table }: Training,
  onProgress: (progress: TrainingProgress) => void,
): Promise<Trained> {
  const known = studied;
  studied = new Map();
  for (const [index, request] of frames.entries()) {
    const key = JSON.stringify([frameKey(request), request.version, table.classOfStored, recipe]);
    studied.set(key, known.get(key) ?? (await study(request, table)));
    onProgress({ step: 'collect', stages: [], done: index + 1, total: frames.length });
  }
  const usable = [...studied.values()].filter(({ hasLabels }) => hasLabels);
  if (usable.length === 0) throw new InputError('Nothing is labelled yet. Label a few objects, then train.');

  const registry = await registryOf(recipe.plugins);
  const distances = usable.flatMap(({ distance }) => distance ?? []);
  const model = await trainModel({
    registry,
    config: recipe.config,
    classes: table.classes,
    frames: usable.map(({ request }) => request.entry.name),
    collect: collectOnce(registry, usable, table),
    from: await modelOf(recipe.model),
    record: {
      command: 'depthcut studio',
      from: recipe.model?.name,
      distances: distances.length > 0 ? [Math.min(...distances), Math.max(...distances)] : undefined,
    },
    onProgress,
  });
  return { bytes: await encodeModel(model), frames: usable.length };
}

async function study(request: LabelledRequest, table: ClassTable): Promise<Studied> {
  const { truth, report } = await load(request, table);
  return { request, hasLabels: truth.labels.some(Boolean), distance: report.depth?.median, samples: new Map() };
}

function collectOnce(registry: Registry, frames: readonly Studied[], table: ClassTable): Collect {
  return async (job, items, progress) => {
    const collector = createCollector(registry, job);
    const { model, folds } = job;
    const weights = [model.fitted, ...Object.values(folds)].map((fits) => Object.values(fits).map((fit) => fit.digest));
    const basis = await digest(JSON.stringify([weights, model.classes.map(({ id, object }) => [id, object])]));
    const results: Collected[] = [];
    for (const item of items) {
      const { request, samples } = frames[item.index];
      const key = JSON.stringify([basis, item.copy, item.paths, Object.keys(folds).length > 0 && item.index]);
      const collected = samples.get(key) ?? (await collector(await load(request, table), item));
      samples.set(key, collected);
      progress(results.push(collected));
    }
    return { get: (item) => results[item] };
  };
}
