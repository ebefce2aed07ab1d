import type { ClassList, Truth } from '@depthcut/core/internal';
import { classOfEachObject } from '@depthcut/metrics/internal';
import type { Key } from '../format';
import type { Sketch } from './task';

/** These stay apart for the commonest kinds of colour blindness. */
export const COLORS = { right: '#2f9bd6', wrong: '#f0443a', doubtful: '#ffc23c', line: '#ffeb3c', none: '#8a8f98' };

export function classKey(id: number, classId: number, classes: ClassList): Key {
  const { name = 'no class', color = COLORS.none } = classes.find((info) => info.id === classId) ?? {};
  return { id, name, color, classId };
}

/** A key for each true object, walls and floors included, in its class's colour. */
export function objectKeys(truth: Truth, classes: ClassList): Key[] {
  const classIds = classOfEachObject(truth, new Set(classes.map(({ id }) => id)));
  return Array.from(classIds, (classId, object) => classKey(object, classId, classes)).slice(1);
}

export function sketchTrueObjects(truth: Truth, keys: readonly Key[]): Sketch {
  return { style: 'areas', ids: truth.objects, keys };
}
