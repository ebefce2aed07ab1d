// Changes to a class list. None of them rewrites a label file: a class only claims or gives up stored ids.
import type { ClassInfo, ClassList } from '@depthcut/core/internal';
import { claimStoredId, defaultClass, plainTable, type ClassTable } from '@depthcut/io/internal';

export const NO_CLASSES: ClassTable = plainTable('classes.csv', []);

/** The id to write for a class, or for unlabelled pixels with 0. */
export function storedIdOf({ classOfStored }: ClassTable, classId: number): number {
  return classOfStored[classId] === classId ? classId : classOfStored.indexOf(classId);
}

export function classNamed(classes: ClassList, name: string): ClassInfo | undefined {
  return classes.find((info) => info.name.toLowerCase() === name.toLowerCase());
}

/** Where stored 0 is a class, such as a background, no id may yet stand for unlabelled. */
export function withUnlabelled(table: ClassTable): ClassTable {
  return table.classOfStored.includes(0) ? table : claimStoredId(table, 0);
}

export function addClass(table: ClassTable, given: Pick<ClassInfo, 'name'> & Partial<ClassInfo>): ClassTable {
  const id = (table.classes.at(-1)?.id ?? 0) + 1;
  return claimStoredId(
    { ...table, classes: [...table.classes, { ...defaultClass(id, given.name), ...given, id }] },
    id,
  );
}

export function changeClass(table: ClassTable, id: number, change: Partial<Omit<ClassInfo, 'id'>>): ClassTable {
  return { ...table, classes: table.classes.map((info) => (info.id === id ? { ...info, ...change } : info)) };
}

/** Its pixels keep their stored ids, which count as unlabelled from then on. */
export function removeClass(table: ClassTable, id: number): ClassTable {
  const classOfStored = table.classOfStored.map((owner) => (owner === id ? 0 : owner));
  return { ...table, classes: table.classes.filter((info) => info.id !== id), classOfStored };
}
