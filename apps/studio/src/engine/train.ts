import {
  createCollector,
  digest,
  encodeModel,
  InputError,
  trainModel,
  type ClassList,
  type Collect,
  type Collected,
  type Config,
  type LabelledFrame,
  type Model,
  type Registry,
  type TrainingProgress,
} from '@depthcut/core';
import {
  classesToLearn,
  countIds,
  coverageProblem,
  type ClassTable,
  type IdCounts,
  type ReportedFrame,
} from '@depthcut/io';
import { Dataset, truthOf } from '../storage/dataset';
import { openFrame } from './open-frames';
import { modelOf, registryOf } from './pipelines';
import { Recent } from '../recent';
import { frameKey, type FrameRequest, type ModelSource, type Recipe } from './requests';

export interface LabelledRequest extends FrameRequest {
  /** Changes whenever the frame's labels do. */
  readonly version: number;
}

export interface Training {
  /** Its model is the one to start from. */
  readonly recipe: Recipe;
  readonly frames: readonly LabelledRequest[];
  readonly table: ClassTable;
  /** The model last trained here. It is only updated, if it has the same config and classes. */
  readonly last?: ModelSource;
}

export interface Trained {
  readonly bytes: Uint8Array<ArrayBuffer>;
  readonly frames: number;
  readonly updated: boolean;
}

/** What a frame's labels come to. It is kept, with the frame's samples, until they change. */
interface Studied {
  readonly request: LabelledRequest;
  readonly hasLabels: boolean;
  readonly storedPixels: IdCounts;
  readonly distance?: number;
  readonly samples: Map<string, Collected>;
}

type Loaded = LabelledFrame & ReportedFrame & { readonly stored: Uint16Array };

/** An update makes this share of a training's passes over the frames. */
const UPDATE_SHARE = 0.25;
/** With more than this many times the frames of the last model, there is too much to learn in an update. */
const MOST_GROWTH = 1.25;

let studied = new Map<string, Studied>();
const loaded = new Recent<Loaded>(1);

/** The shorter config that an update trains with; undefined where the model has to be trained afresh. */
function updateConfig(last: Model, config: Config, classes: ClassList): Config | undefined {
  const essence = (model: Pick<Model, 'config' | 'classes'>): string =>
    JSON.stringify([model.config, model.classes.map(({ id, name }) => [id, name])]);
  const { regressor } = config;
  if (essence(last) !== essence({ config, classes }) || !regressor?.warmStart || typeof regressor.epochs !== 'number')
    return undefined;
  return { ...config, regressor: { ...regressor, epochs: Math.ceil(UPDATE_SHARE * regressor.epochs) } };
}

function load(request: LabelledRequest, table: ClassTable): Promise<Loaded> {
  return loaded.get([frameKey(request), request.version, table.classOfStored], async () => {
    const { frame, report } = await openFrame(request);
    const annotation = await new Dataset(request.place).readAnnotation(request.entry, frame, table);
    return { frame, report, stored: annotation.stored, truth: truthOf(annotation, table) };
  });
}

/** Trains as `depthcut train` does. Only the frames that changed since the last time are read and sampled again. */
export async function train(
  { recipe, frames, table, last }: Training,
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
  const counts = usable.map(({ storedPixels }) => storedPixels);
  const problem = coverageProblem(table, counts);
  if (problem) throw new InputError(problem);
  const classes = classesToLearn(table, counts);

  const registry = await registryOf(recipe.plugins);
  const distances = usable.flatMap(({ distance }) => distance ?? []);
  const lastModel = await modelOf(last ?? null);
  const shorter =
    lastModel && usable.length <= MOST_GROWTH * lastModel.training.frames
      ? updateConfig(lastModel, recipe.config, classes)
      : undefined;
  const model = await trainModel({
    registry,
    config: shorter ?? recipe.config,
    classes,
    frames: usable.map(({ request }) => request.entry.name),
    collect: collectOnce(registry, usable, table),
    from: shorter ? lastModel : await modelOf(recipe.model),
    record: {
      command: 'depthcut studio',
      from: shorter ? lastModel?.training.from : recipe.model?.name,
      updates: shorter ? Number(lastModel?.training.updates) + 1 : 0,
      distances: distances.length > 0 ? [Math.min(...distances), Math.max(...distances)] : undefined,
    },
    onProgress,
  });
  return {
    bytes: await encodeModel({ ...model, config: recipe.config }),
    frames: usable.length,
    updated: shorter !== undefined,
  };
}

async function study(request: LabelledRequest, table: ClassTable): Promise<Studied> {
  const { truth, stored, report } = await load(request, table);
  return {
    request,
    hasLabels: truth.labels.some(Boolean),
    storedPixels: countIds(stored),
    distance: report.depth?.median,
    samples: new Map(),
  };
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
