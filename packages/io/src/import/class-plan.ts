import { claimStoredId, defaultClass, MAX_ID, plainTable, type ClassTable } from '../dataset/classes';
import { fileError } from '../input-file';
import type { Annotations } from './annotations';

export const BACKGROUND = 'background';

/** Names match whatever their letter case, and labelme's `_background_` is our `background`. */
function keyOf(name: string): string {
  return name
    .normalize()
    .toLowerCase()
    .replace(/^_+(background)_+$/, '$1');
}

/** One class for each name. COCO's ids are kept, all moved up by one if they start at 0; else names go by the alphabet. */
export function createClasses(categories: Annotations['categories'], withBackground: boolean): ClassTable {
  const distinct = [...new Map(categories.toReversed().map((category) => [keyOf(category.name), category]))]
    .sort(([first], [second]) => (first < second ? -1 : 1))
    .map(([key, category]) => (key === BACKGROUND ? { ...category, name: key } : category));
  const given = distinct.map(({ id = NaN }) => id);
  const keepsIds =
    new Set(given).size === given.length && given.every((id) => Number.isInteger(id) && id >= 0 && id < MAX_ID - 1);
  const shift = given.includes(0) ? 1 : 0;
  const classes = distinct.map(({ name, object }, index) => {
    const info = defaultClass(keepsIds ? given[index] + shift : index + 1, name.normalize());
    return { ...info, object: object ?? info.object };
  });
  classes.sort((first, second) => first.id - second.id);
  const table = plainTable('classes.csv', classes);
  return withBackground ? addBackground(table) : table;
}

/** The table itself, if it has a `background` class already. */
export function addBackground(table: ClassTable): ClassTable {
  if (table.classes.some(({ name }) => keyOf(name) === BACKGROUND)) return table;
  const id = freeId(table);
  return claimStoredId({ ...table, classes: [...table.classes, defaultClass(id, BACKGROUND)] }, id);
}

/** The id that label files store for a class name. */
export function storedIdOf(table: ClassTable, className: string): number {
  const info = table.classes.find(({ name }) => keyOf(name) === keyOf(className));
  if (info) return table.classOfStored.indexOf(info.id);
  const other = className === BACKGROUND ? ', or give --unlabelled ignore' : '';
  throw fileError(table, `has no class "${className}". Add the row "${freeId(table)},${className}"${other}.`);
}

function freeId({ classes, classOfStored }: ClassTable): number {
  // A list with a row for the rest claims every stored id.
  const claimed = classOfStored.length > MAX_ID ? 0 : classOfStored.length;
  return Math.max(claimed, (classes.at(-1)?.id ?? 0) + 1);
}
