import { ConfigError } from '../errors';
import { suggest } from '../wording';
import type { ClassList } from './frame';
import type { Labelling } from './labelling';

/** Which of a frame's objects to list. The pixels' classes do not depend on it. */
export interface ObjectFilter {
  /** From 0, which keeps all, to 1. By default `DEFAULT_MIN_SCORE`. */
  readonly minScore?: number;
  /** Class names, in any case. An entry may hold several, separated by commas. By default, all classes. */
  readonly only?: readonly string[];
}

/** Of the objects that score less, about one in sixty is real. */
export const DEFAULT_MIN_SCORE = 0.05;

/** A class's own name may hold commas, so an entry is split only if it names none. */
function idsOf(entry: string, classes: ClassList): number[] {
  const name = entry.trim();
  const named = classes.filter((info) => info.name.toLowerCase() === name.toLowerCase());
  if (named.some(({ object }) => object)) return named.map(({ id }) => id);
  if (named.length > 0) throw new ConfigError(`The class "${name}" yields no objects: it is only in the labels.`);
  if (name.includes(',')) return name.split(',').flatMap((part) => (part.trim() ? idsOf(part, classes) : []));
  const known = classes.filter(({ object }) => object).map((info) => info.name);
  throw new ConfigError(`The model has no class "${name}". ${suggest(name, known)}`);
}

/** Checks the filter at once. The function leaves out the objects that fail it, and numbers the rest from 1. */
export function objectSelector(classes: ClassList, filter: ObjectFilter = {}): (labelling: Labelling) => Labelling {
  const { minScore = DEFAULT_MIN_SCORE, only } = filter;
  if (!(minScore >= 0 && minScore <= 1)) throw new ConfigError(`The least score must be from 0 to 1, not ${minScore}.`);
  const wanted = only && new Set([only].flat().flatMap((entry) => idsOf(entry, classes)));

  return (labelling) => {
    const kept = labelling.objects.filter(({ score, classId }) => score >= minScore && (wanted?.has(classId) ?? true));
    if (kept.length === labelling.objects.length) return labelling;
    const newIds = new Uint16Array(labelling.objects.length + 1);
    kept.forEach(({ id }, index) => (newIds[id] = index + 1));
    const instances = labelling.instances.slice();
    for (let pixel = 0; pixel < instances.length; pixel++) instances[pixel] = newIds[instances[pixel]];
    return { ...labelling, instances, objects: kept.map((object) => ({ ...object, id: newIds[object.id] })) };
  };
}
