import type { ClassList } from '@depthcut/core/internal';
import type { ClassTable } from '@depthcut/io/internal';
import {
  acceptPrediction,
  addClass,
  applyPatches,
  classNamed,
  difference,
  freeInstances,
  instanceUnder,
  paint,
  type Annotation,
  type Patch,
} from '../../labelling/internal';
import { record } from './saving';
import { get, set, type History } from './store';
import { viewer } from './threads';

/** Which object inked pixels belong to: a new one, the last one inked, or one of their class that they touch. */
export type Joining = 'new' | 'last' | 'touched';

export interface Stroke {
  readonly joining: Joining;
  readonly erase: boolean;
}

export const NO_HISTORY: History = { done: [], undone: [] };

/** Changes the shown frame's labels and history together, and saves the patch. */
function apply(step: (history: History, annotation: Annotation) => [Patch, History] | undefined): boolean {
  const { shown, histories, versions, frames } = get();
  if (!shown?.annotation) return false;
  const { place, entry } = shown.request;
  const stepped = step(histories.get(entry.name) ?? NO_HISTORY, shown.annotation);
  if (!stepped) return false;
  const [patch, history] = stepped;
  const { width, height } = shown.annotation;
  record(place, { frame: entry, size: { width, height }, patch });
  set({
    shown: { ...shown, annotation: applyPatches(shown.annotation, [patch]) },
    histories: new Map(histories).set(entry.name, history),
    versions: new Map(versions).set(entry.name, (versions.get(entry.name) ?? 0) + 1),
    frames: frames.map((frame) =>
      frame.name === entry.name && !frame.labelled ? { ...frame, labelled: true } : frame,
    ),
  });
  return true;
}

/** Whether it changed anything. */
function edit(change: (annotation: Annotation) => Annotation): boolean {
  return apply(({ done }, before) => {
    const after = change(before);
    const forward = difference(before, after);
    if (forward.length === 0) return undefined;
    return [forward, { done: [...done, { forward, backward: difference(after, before) }], undone: [] }];
  });
}

export function undo(): void {
  apply(({ done, undone }) => {
    const last = done.at(-1);
    return last && [last.backward, { done: done.slice(0, -1), undone: [...undone, last] }];
  });
}

export function redo(): void {
  apply(({ done, undone }) => {
    const last = undone.at(-1);
    return last && [last.forward, { done: [...done, last], undone: undone.slice(0, -1) }];
  });
}

/** Gives the masked pixels the chosen class. Returns whether that changed anything. */
export function ink(mask: Uint8Array, { joining, erase }: Stroke): boolean {
  const { table, classId, protect, lastObject } = get();
  if (erase) return edit((annotation) => paint(annotation, mask, { classId: 0, instance: 0 }, table));
  if (classId === 0) {
    set({ notice: 'Add a class first: type its name under Classes.' });
    return false;
  }
  return edit((annotation) => {
    const last = joining === 'last' && lastObject?.classId === classId ? lastObject.instance : undefined;
    const touched = joining === 'touched' ? instanceUnder(annotation, mask, classId, table) : undefined;
    const instance = last ?? touched ?? freeInstances(annotation).next().value;
    set({ lastObject: { classId, instance } });
    return paint(annotation, mask, { classId, instance, protect }, table);
  });
}

/** Takes up the class and the object at a pixel. */
export function pickUp(pixel: number): void {
  const { shown, table } = get();
  const classId = shown?.annotation && table.classOfStored[shown.annotation.stored[pixel]];
  if (classId) set({ classId, erasing: false, lastObject: { classId, instance: shown.annotation.instances[pixel] } });
}

export async function accept(): Promise<void> {
  const { shown, recipes } = get();
  if (!shown) return;
  const prediction = await viewer.call((engine) => engine.predict(shown.request, recipes[0]));
  if (get().shown?.request !== shown.request) return;
  if (get().table.classes.length === 0) adoptClasses(prediction.classes);
  if (!edit((annotation) => acceptPrediction(annotation, prediction, get().table)))
    set({ notice: "There is nothing to accept: no unlabelled pixel is predicted as one of this dataset's classes." });
}

export function setTable(table: ClassTable, chosen = get().classId): void {
  const { place } = get();
  if (place) record(place, { table });
  set({ table, classId: (table.classes.find(({ id }) => id === chosen) ?? table.classes[0]).id });
}

export function adoptClasses(classes: ClassList): void {
  const missing = classes.filter(({ name }) => !classNamed(get().table.classes, name));
  setTable(missing.reduce(addClass, get().table));
}
