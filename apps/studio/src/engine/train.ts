import { encodeModel, Host, InputError, type Config, type ConfigLayer, type Model } from '@depthcut/core/internal';
import * as engine from '@depthcut/engine/internal';
import type { ClassTable, Dataset as EngineDataset } from '@depthcut/io/internal';
import { defaultHost, importPlugin } from '@depthcut/presets/internal';
import { Dataset } from '../storage/dataset';
import { openFrame } from './open-frames';
import { configure, modelOf } from './pipelines';
import { frameKey, type FrameRequest, type ModelSource, type Parts } from './requests';

export interface LabelledRequest extends FrameRequest {
  /** Changes whenever the frame's labels do. */
  readonly version: number;
}

/** Its model is the one to start from. */
export interface Training extends Parts {
  /** Laid over `default`, as the command's are. */
  readonly layers: readonly ConfigLayer[];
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

/** An update makes this share of a training's passes over the frames. */
const UPDATE_SHARE = 0.25;
/** With more than this many times the frames of the last model, there is too much to learn in an update. */
const MOST_GROWTH = 1.25;

/** So only the frames that changed since the last time are read and sampled again. */
const store = new engine.MemoryStore();

/** The shorter config that an update trains with; undefined where the model has to be trained afresh. */
function updateConfig(last: Model, config: Config, { table: { classes }, frames }: Training): Config | undefined {
  const essence = (model: Pick<Model, 'config' | 'classes'>): string =>
    JSON.stringify([model.config, model.classes.map(({ id, name }) => [id, name])]);
  const { regressor } = config;
  if (frames.length > MOST_GROWTH * last.training.frames || essence(last) !== essence({ config, classes }))
    return undefined;
  if (!regressor?.warmStart || typeof regressor.epochs !== 'number') return undefined;
  return { ...config, regressor: { ...regressor, epochs: Math.ceil(UPDATE_SHARE * regressor.epochs) } };
}

/** The labelled frames, with the strokes that are not saved yet. */
function datasetOf({ frames, table }: Training): EngineDataset {
  const requests = new Map(frames.map((request) => [request.entry.name, request]));
  const requestOf = ({ name }: { name: string }): LabelledRequest => requests.get(name) as LabelledRequest;
  return {
    folder: frames[0].place.name,
    frames: frames.map(({ entry }) => entry),
    readClasses: () => Promise.resolve(table),
    readFrame: (reference) => openFrame(requestOf(reference)),
    async readLabels(reference) {
      const { place, entry } = requestOf(reference);
      const { frame } = await openFrame(requestOf(reference));
      const { stored, instances, ...size } = await new Dataset(place).readAnnotation(entry, frame, table);
      return { labels: { ...size, ids: stored }, instances: { ...size, ids: instances } };
    },
    fingerprint(reference) {
      const frame = JSON.stringify(frameKey(requestOf(reference)));
      return Promise.resolve({ frame, whole: `${frame} ${requestOf(reference).version}` });
    },
  };
}

export async function train(training: Training, progress: engine.Observer['progress']): Promise<Trained> {
  if (training.frames.length === 0) throw new InputError('Nothing is labelled yet. Label a few objects, then train.');
  const config = await configure({ plugins: training.plugins, model: null }, training.layers);
  const last = await modelOf(training.last ?? null);
  const shorter = last && updateConfig(last, config, training);
  const dataset = datasetOf(training);
  const host = new Host({ frames: () => dataset, cache: () => store }, defaultHost);
  store.sweep();
  // What comes from the page is a proxy, which must not be asked for `bind` or any other property.
  const report: typeof progress = (...step) => progress?.(...step);
  const place = { host, executor: engine.onThisThread(host), observer: { progress: report } };
  const model = await engine.train(place, dataset, {
    plugins: await Promise.all(training.plugins.map(importPlugin)),
    config: shorter ?? config,
    from: shorter ? last : ((await modelOf(training.model)) ?? null),
    holdOut: false,
    record: {
      command: 'depthcut studio',
      ...(shorter && { from: last.training.from }),
      updates: shorter ? Number(last.training.updates) + 1 : 0,
    },
  });
  const bytes = await encodeModel({ ...model, config });
  return { bytes, frames: model.training.frames, updated: shorter !== undefined };
}
