import type { ClassList, Labelling } from '@depthcut/core/internal';
import { matchClasses, type ClassTable } from '@depthcut/io/internal';
import { copyAnnotation, freeInstances, type Annotation } from './annotation';
import { storedIdOf } from './class-table';

export interface Prediction extends Labelling {
  /** The model's. They meet a dataset's classes by name. */
  readonly classes: ClassList;
}

/**
 * Fills the unlabelled pixels with what was predicted there. Each predicted object becomes an instance, and so does
 * each class that yields no objects.
 */
export function acceptPrediction(annotation: Annotation, prediction: Prediction, table: ClassTable): Annotation {
  const accepted = copyAnnotation(annotation);
  const classIds = matchClasses(prediction.classes, table.classes);
  const storedIds = classIds.map((id) => storedIdOf(table, id));
  const stuff = new Set(table.classes.filter(({ object }) => !object).map(({ id }) => id));
  const free = freeInstances(annotation);
  const numbers = new Map([[0, 0]]);
  for (let pixel = 0; pixel < accepted.stored.length; pixel++) {
    const label = prediction.labels[pixel];
    if (!classIds[label] || table.classOfStored[accepted.stored[pixel]] !== 0) continue;
    const thing = stuff.has(classIds[label]) ? -label : prediction.instances[pixel];
    if (!numbers.has(thing)) numbers.set(thing, free.next().value);
    accepted.stored[pixel] = storedIds[label];
    accepted.instances[pixel] = numbers.get(thing) ?? 0;
  }
  return accepted;
}
