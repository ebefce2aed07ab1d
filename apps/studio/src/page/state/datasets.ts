import type { Calibration } from '@depthcut/io/internal';
import type { FrameRequest } from '../../engine/requests';
import type { DroppedFile } from '../../storage/add-files';
import { browserPlace, browserPlaces, deleteFromBrowser, type Place } from '../../storage/folder';
import { forget, recall } from './memory';
import { restorePipeline } from './pipeline';
import { readFrame } from './reading';
import { save } from './saving';
import { get, messageOf, NO_DATASET, set, whileBusy, WHOLE_FRAME } from './store';
import { library, Stopped, trainer, viewer } from './threads';

export const ROOM = browserPlace('Built-in room');
const OWN_FRAMES = browserPlace('My frames');

let reading = new AbortController();

export async function listPlaces(): Promise<Place[]> {
  const { folder } = get().session;
  const served = folder
    ? [{ id: folder.path, name: folder.name, address: new URL('dataset', location.href).href }]
    : [];
  return [...served, ...(await browserPlaces()).filter(({ id }) => id !== ROOM.id), ROOM];
}

export async function openPlace(place: Place, name?: string): Promise<void> {
  reading.abort();
  trainer.stop();
  const { current, pipeline, classId, ...settings } = recall(place);
  set({ ...NO_DATASET, ...settings, place, recipes: [], revision: get().revision + 1, viewport: WHOLE_FRAME });
  await whileBusy(`Opening ${place.name}`, async () => {
    await Promise.all([readDataset(place), restorePipeline(place, pipeline)]);
    const { frames, table } = get();
    if (get().place !== place) return;
    set({ classId: (table.classes.find(({ id }) => id === classId) ?? table.classes.at(0))?.id ?? 0 });
    void save(place);
    const first = frames.find((frame) => frame.name === (name ?? current)) ?? frames.at(0);
    if (first) await showFrame(first.name);
  });
}

async function readDataset(place: Place): Promise<void> {
  const [frames, table] = await library.call(async (files) => {
    if (place.id === ROOM.id && (await files.frames(place)).length === 0) await files.addRoom(place);
    return Promise.all([files.frames(place), files.readTable(place)]);
  });
  if (get().place === place) set({ frames, table });
}

export function requestFor(name: string): FrameRequest | undefined {
  const { place, frames, revision } = get();
  const entry = frames.find((frame) => frame.name === name);
  return place && entry && { place, entry, revision };
}

function frameAfter(name: string | undefined, step: number): string | undefined {
  const { frames } = get();
  return frames[frames.findIndex((frame) => frame.name === name) + step]?.name;
}

/** `step` is the way in which the user is going through the list. */
export async function showFrame(name: string, step = 1): Promise<void> {
  const request = requestFor(name);
  if (!request) return;
  reading.abort();
  const { signal } = (reading = new AbortController());
  set({ current: name });
  try {
    const { photo, description, frame, report } = await readFrame(request, requestFor(frameAfter(name, step) ?? ''));
    if (signal.aborted) return;
    viewer.tell((engine) => engine.adopt(request, { frame, report }), signal);
    const seen = { request, photo, description, depth: frame.depth, camera: frame.camera };
    // The pipeline need not wait for the labels.
    if (get().mode === 'inspect') set({ shown: seen, labelProblem: undefined });
    const size = { width: photo.width, height: photo.height };
    const labels = await library
      .call((files) => files.readAnnotation(request.place, request.entry, size, get().table), signal)
      .then(
        (annotation) => ({ annotation, problem: undefined }),
        (error: unknown) => ({ annotation: undefined, problem: messageOf(error) }),
      );
    if (signal.aborted) return;
    const shown = { ...seen, annotation: labels.annotation };
    set({ shown, frameProblem: undefined, labelProblem: labels.problem, lastObject: undefined });
  } catch (error) {
    if (!signal.aborted && !(error instanceof Stopped)) set({ shown: undefined, frameProblem: messageOf(error) });
  }
}

export async function stepFrame(step: number): Promise<void> {
  const next = frameAfter(get().current, step);
  if (next !== undefined) await showFrame(next, step);
}

/** Reads the dataset and the chosen frame anew, as after a change from outside this page. */
export async function refresh(name = get().current): Promise<void> {
  const { place, revision } = get();
  if (!place) return;
  set({ revision: revision + 1 });
  await readDataset(place);
  if (name !== undefined) await showFrame(name);
}

export async function addRoom(): Promise<void> {
  await whileBusy('Rendering a room', async () => refresh(await library.call((files) => files.addRoom(ROOM))));
}

/** Captures join the open dataset, unless that is the built-in room. */
export async function addDropped(dropped: readonly DroppedFile[], camera?: Calibration): Promise<void> {
  const { place: open = ROOM, places } = get();
  const target = open.id === ROOM.id ? (places.find(({ address }) => address) ?? OWN_FRAMES) : open;
  void navigator.storage.persist();
  const { place, names, problems, refused } = await whileBusy('Reading the files', () =>
    library.call((files) => files.addFiles(dropped, target, camera)),
  );
  set({ places: await listPlaces(), dialog: problems.length > 0 ? { problems, refused } : undefined });
  if (names.length > 0) await (place.id === open.id ? refresh(names[0]) : openPlace(place, names[0]));
}

export async function setCamera(camera: Calibration, forAll: boolean): Promise<void> {
  const request = requestFor(get().current ?? '');
  if (!request) return;
  await library.call((files) => files.setCamera(request.place, request.entry, camera, forAll));
  set({ dialog: undefined });
  await refresh();
}

export async function deletePlace(place: Place): Promise<void> {
  await library.call(() => deleteFromBrowser(place));
  forget(place);
  set({ places: await listPlaces() });
  await openPlace(get().places[0]);
}
