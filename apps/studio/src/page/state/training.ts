import { proxy } from 'comlink';
import type { Training } from '../../engine/train';
import { database } from '../../storage/database';
import { requestFor, showFrame } from './datasets';
import { chooseModel, modelInMemory, TRAINED, trainingLayers } from './pipeline';
import { save } from './saving';
import { get, set } from './store';
import { Stopped, trainer } from './threads';

let surveying = new AbortController();
/** The versions of the frames' labels that the surveys saw. */
let surveyed = new Map<string, number | undefined>();

/** Trains on every frame with labels, then uses the new model and surveys the dataset with it. */
export async function train({ afresh = false } = {}): Promise<void> {
  const { place, frames, versions, table, recipes, baseModel, trained: last, training: underWay } = get();
  if (!place || underWay) return;
  surveying.abort();
  const job: Training = {
    plugins: recipes[0].plugins,
    model: baseModel,
    layers: trainingLayers(),
    table,
    last: afresh ? undefined : last,
    frames: frames.flatMap(({ name, labelled }) => {
      const request = labelled && requestFor(name);
      return request ? { ...request, version: versions.get(name) ?? 0 } : [];
    }),
  };
  const start = performance.now();
  set({ training: { step: 'check', done: 0, total: 1 } });
  try {
    await save(place);
    const onProgress = proxy(
      (step: string, done: number, total: number) => void (get().training && set({ training: { step, done, total } })),
    );
    const { bytes, ...outcome } = await trainer.call((engine) => engine.train(job, onProgress));
    const seconds = (performance.now() - start) / 1000;
    await (await database).put('models', bytes, place.id);
    if (get().place !== place) return;
    const trained = modelInMemory(TRAINED, bytes);
    await chooseModel(trained);
    set({ trained, lastTraining: { ...outcome, seconds }, showPrediction: true });
  } finally {
    set({ training: undefined });
  }
  await survey();
}

/** Predicts each frame in the background. One that cannot be read or predicted is passed over. */
async function survey(): Promise<void> {
  const { frames, recipes, table } = get();
  const { signal } = (surveying = new AbortController());
  surveyed = new Map();
  set({ surveying: true });
  try {
    for (const { name } of frames) {
      const request = requestFor(name);
      if (!request) continue;
      surveyed.set(name, get().versions.get(name));
      const found = await trainer
        .call((engine) => engine.survey(request, recipes[0], table), signal)
        .catch((error: unknown) => {
          if (error instanceof Stopped) throw error;
        });
      if (signal.aborted || get().recipes[0]?.model !== recipes[0].model) return;
      if (found) set({ surveys: new Map(get().surveys).set(name, found) });
    }
  } finally {
    set({ surveying: false });
  }
}

/** Among the other frames that have not been worked on since they were surveyed. */
export async function goToLeastCertain(): Promise<void> {
  if (get().surveys.size === 0 && !get().surveying) await survey();
  const { surveys, versions, current } = get();
  const open = [...surveys].filter(
    ([name, { doubt }]) => name !== current && doubt > 0 && versions.get(name) === surveyed.get(name),
  );
  const [next] = open.sort(([, first], [, second]) => second.doubt - first.doubt);
  if (next) await showFrame(next[0]);
  else set({ notice: 'No other frame is left to doubt. Train again, or add frames.' });
}
