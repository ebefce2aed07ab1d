// A model gives every pixel one of its classes. So it can say "none of these" only if it was shown some.
import type { ClassList } from '@depthcut/core/internal';
import type { ClassTable } from './classes';

/** Pixels of each id that occurs. */
export type IdCounts = Readonly<Record<number, number>>;

const BACKGROUND = /^_*(background|bg|others?|rest)_*$/i;
/** What label files store where nobody said what a pixel shows. */
const VOID_IDS = [0, 255, 65_535];
/** The share of a scene that a class list may leave out, and still pass for a list of all that is there. */
const MOST_LEFT_OUT = 1 / 3;
/** A longer list, such as a whole ontology, is cut down to the classes that occur: training costs time for each. */
const MOST_CLASSES_KEPT = 1000;

export function countIds(ids: Uint16Array): IdCounts {
  const counts: Record<number, number> = {};
  for (let start = 0, end = 0; start < ids.length; start = end) {
    while (end < ids.length && ids[end] === ids[start]) end++;
    counts[ids[start]] = (counts[ids[start]] ?? 0) + end - start;
  }
  return counts;
}

/** The sum of frames' counts of stored ids, by class id. */
export function countClasses({ classOfStored }: ClassTable, frames: readonly IdCounts[]): Map<number, number> {
  const pixels = new Map<number, number>();
  for (const [stored, count] of frames.flatMap((counts) => Object.entries(counts))) {
    const id = classOfStored[Number(stored)];
    pixels.set(id, (pixels.get(id) ?? 0) + count);
  }
  return pixels;
}

/** The row that makes a class of all that is not listed. */
export function backgroundRow({ classes }: ClassTable): string {
  const listed = classes.find(({ name }) => BACKGROUND.test(name));
  return `${listed?.id ?? (classes.at(-1)?.id ?? 0) + 1},${listed?.name ?? 'background'},rest`;
}

/** The classes of the model to be trained. */
export function classesToLearn(table: ClassTable, frames: readonly IdCounts[]): ClassList {
  if (table.classes.length <= MOST_CLASSES_KEPT) return table.classes;
  const pixels = countClasses(table, frames);
  return table.classes.filter(({ id }) => pixels.has(id));
}

/**
 * Why a model of these labels would find its classes everywhere, and what to do; undefined if it would not. `frames`
 * count stored ids, and `holes` is the share of pixels with no depth, which people tend to leave unlabelled.
 */
export function coverageProblem(table: ClassTable, frames: readonly IdCounts[], holes = 0): string | undefined {
  const pixels = countClasses(table, frames);
  const labelled = table.classes.filter(({ id }) => pixels.has(id));
  const hasBackground = labelled.some(({ name }) => BACKGROUND.test(name));
  if (hasBackground)
    return labelled.length > 1 ? undefined : `Only "${labelled[0].name}" is labelled. Label a class too.`;

  const all = [...pixels.values()].reduce((sum, count) => sum + count, 0);
  const unlabelled = pixels.get(0) ?? 0;
  const voidIds = VOID_IDS.filter((id) => table.classOfStored[id] === 0);
  const unknown = frames.reduce((sum, counts) => voidIds.reduce((more, id) => more + (counts[id] ?? 0), sum), 0);
  const names = labelled.slice(0, 3).map(({ name }) => `"${name}"`);
  const outcome = `the model would call everything ${names.join(' or ')}${labelled.length > 3 ? ' or the like' : ''}`;
  const row = `the row "${backgroundRow(table)}" under the columns "id,name,from"`;

  const leftOut = (unlabelled - unknown) / (all - unknown);
  if (leftOut > MOST_LEFT_OUT) {
    return (
      `${table.name}: leaves out ${Math.round(100 * leftOut)}% of what is labelled, so ${outcome}. To teach it ` +
      `"none of these", write ${row}, and keep only void ids in row 0, as in "0,unlabelled,0".`
    );
  }
  const onlyObjects = labelled.every(({ object }) => object) && unlabelled / all - holes > MOST_LEFT_OUT * (1 - holes);
  if (labelled.length > 1 && !onlyObjects) return undefined;
  return (
    `${table.name}: no class stands for the rest of the scene, so ${outcome}. Label some of the rest with a class ` +
    `named "background"${labelled.length > 1 ? ', or mark the class that is the backdrop as no "object"' : ''}. If all ` +
    `that is unlabelled is something else, just write ${row}, in place of any row 0.`
  );
}
