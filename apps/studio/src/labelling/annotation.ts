import type { Size } from '@depthcut/core/internal';
import { MAX_ID, type ClassTable } from '@depthcut/io/internal';
import { storedIdOf } from './class-table';

/** A frame's label and instance files, with the ids as they are stored. It is never changed in place. */
export interface Annotation extends Size {
  readonly stored: Uint16Array;
  readonly instances: Uint16Array;
}

/** Runs of pixels to set, four numbers each: first pixel, length, stored id and instance. Applying it twice is harmless. */
export type Patch = Int32Array;

const RUN_FIELDS = 4;

/** What to give pixels. Class 0 erases them. */
export interface Ink {
  readonly classId: number;
  readonly instance: number;
  /** Leave the pixels of other classes alone. */
  readonly protect?: boolean;
}

export function emptyAnnotation({ width, height }: Size, table: ClassTable): Annotation {
  const stored = new Uint16Array(width * height).fill(storedIdOf(table, 0));
  return { width, height, stored, instances: new Uint16Array(stored.length) };
}

export function copyAnnotation({ width, height, stored, instances }: Annotation): Annotation {
  return { width, height, stored: stored.slice(), instances: instances.slice() };
}

/** Yields the instance numbers that no pixel has, lowest first, and then 0. */
export function* freeInstances({ instances }: Annotation): Generator<number, never> {
  const used = new Uint8Array(MAX_ID + 1);
  for (let pixel = 0; pixel < instances.length; pixel++) used[instances[pixel]] = 1;
  for (let instance = 1; instance <= MAX_ID; instance++) if (!used[instance]) yield instance;
  for (;;) yield 0;
}

/** Inks the pixels where `mask` is not 0. One that has the class already keeps its own stored id. */
export function paint(annotation: Annotation, mask: Uint8Array, ink: Ink, table: ClassTable): Annotation {
  const painted = copyAnnotation(annotation);
  const storedId = storedIdOf(table, ink.classId);
  for (let pixel = 0; pixel < mask.length; pixel++) {
    if (!mask[pixel]) continue;
    const classId = table.classOfStored[painted.stored[pixel]];
    if (ink.protect && classId !== 0 && classId !== ink.classId) continue;
    if (classId !== ink.classId) painted.stored[pixel] = storedId;
    painted.instances[pixel] = ink.instance;
  }
  return painted;
}

/** The patch that turns `from` into `to`, and touches no other pixel. */
export function difference(from: Annotation, { stored, instances }: Annotation): Patch {
  const differs = (pixel: number): boolean =>
    from.stored[pixel] !== stored[pixel] || from.instances[pixel] !== instances[pixel];
  const runs: number[] = [];
  for (let start = 0, end = 1; start < stored.length; start = end++) {
    if (!differs(start)) continue;
    while (differs(end) && stored[end] === stored[start] && instances[end] === instances[start]) end++;
    runs.push(start, end - start, stored[start], instances[start]);
  }
  return Int32Array.from(runs);
}

export function applyPatches(annotation: Annotation, patches: readonly Patch[]): Annotation {
  const patched = copyAnnotation(annotation);
  for (const patch of patches) {
    for (let at = 0; at < patch.length; at += RUN_FIELDS) {
      const [start, length, storedId, instance] = patch.subarray(at, at + RUN_FIELDS);
      patched.stored.fill(storedId, start, start + length);
      patched.instances.fill(instance, start, start + length);
    }
  }
  return patched;
}

/** An object of a class that lies under a mask, if there is one. */
export function instanceUnder(
  annotation: Annotation,
  mask: Uint8Array,
  classId: number,
  table: ClassTable,
): number | undefined {
  const { stored, instances } = annotation;
  return instances.find(
    (instance, pixel) => mask[pixel] > 0 && instance > 0 && table.classOfStored[stored[pixel]] === classId,
  );
}
