import { once, type ClassInfo, type ClassList } from '@depthcut/core/internal';
import { encodeText, fileError, type InputFile } from '../input-file';
import { defaultColor } from './palette';
import { parseTable, type TableRow } from './table';

/** A class list, and how the ids stored in label files map onto it. Plain data, so it can be sent to a worker. */
export interface ClassTable {
  /** The file, for messages. */
  readonly name: string;
  readonly classes: ClassList;
  /** The class id of each stored id: 0 for unlabelled, −1 (or past the end) where no row claims it. */
  readonly classOfStored: readonly number[];
}

/** What the ids in an output folder mean. */
export interface SavedClasses {
  /** Those of the `classes.csv` beside the results, if there is one. */
  readonly classes?: ClassList;
  /** The dataset's class id for each saved id: 0 where it has no such class, and −1 or nothing where the id is none. */
  readonly datasetIds: readonly number[];
}

export const MAX_ID = 65_535;
const UNLABELLED = /^(un-?label+ed|void|ignored?|none|unknown|undefined|unannotated|__ignore__|)$/i;
/** Under `from`: every stored id that no other row claims. */
const REST = /^(rest|\*)$/i;
/** A spreadsheet takes such a cell for a formula, unless an apostrophe leads it. */
const FORMULA = /^'*[=+\-@]/;
const NOT_OBJECTS = /^(walls?|floors?|ceilings?|_*background_*)$/i;

/** A class with the colour and `object` setting that a row without them gets. */
export function defaultClass(id: number, name: string): ClassInfo {
  return { id, name, color: defaultColor(id), object: !NOT_OBJECTS.test(name) };
}

export async function parseClasses(file: InputFile): Promise<ClassTable> {
  const rows = await parseTable(file, ['id', 'name']);
  const classes: ClassInfo[] = [];
  const owners = new Map<number, number>();
  const lines = new Map<number, number>();
  let rest: number | undefined;
  for (const row of rows) {
    const id = parseId(row, row.cell('id'));
    const name = row.cell('name');
    if (lines.has(id))
      throw row.error(`id ${id} is already on line ${lines.get(id)}. To merge stored ids, list them under "from".`);
    lines.set(id, row.line);
    if (id === 0 && !UNLABELLED.test(name)) {
      const free = Math.max(...rows.map((other) => Number(other.cell('id')) || 0)) + 1;
      throw row.error(
        `id 0 means unlabelled, so "${name}" would be left out of training and scoring. To keep it, use the columns ` +
          `"id,name,from" and write the row "${free},${name},0". To leave it out, write "0,unlabelled".`,
      );
    }
    if (id > 0) classes.push(parseClass(row, id));
    for (const text of (row.cell('from') || String(id)).split(/[\s,]+/)) {
      if (REST.test(text)) {
        if ((rest ??= id) !== id) throw row.error(`the rest already belongs to the class on line ${lines.get(rest)}.`);
        continue;
      }
      const stored = parseId(row, text, ' Under "from", the word "rest" stands for all that no other row claims.');
      const owner = owners.get(stored) ?? id;
      if (owner !== id)
        throw row.error(`stored id ${stored} already belongs to the class on line ${lines.get(owner)}.`);
      owners.set(stored, id);
    }
  }
  if (classes.length === 0) throw fileError(file, 'lists no classes. Add a row such as "1,chair".');

  const classOfStored = rest === undefined ? [0] : new Array<number>(MAX_ID + 1).fill(rest);
  for (const [stored, id] of owners) {
    while (classOfStored.length < stored) classOfStored.push(-1);
    classOfStored[stored] = id;
  }
  return { name: file.name, classes: classes.sort((first, second) => first.id - second.id), classOfStored };
}

function parseId(row: TableRow, text: string, advice = ''): number {
  if (/^\d+(\.0+)?$/.test(text) && Number(text) <= MAX_ID) return Number(text);
  throw row.error(`"${text}" is not an id. Ids are whole numbers from 0 to ${MAX_ID}.${advice}`);
}

function parseClass(row: TableRow, id: number): ClassInfo {
  const cell = row.cell('name');
  const name = FORMULA.test(cell) ? cell.replace(/^'/, '') : cell;
  if (!name) throw row.error(`class ${id} has no name.`);
  const defaults = defaultClass(id, name);
  const color = row.cell('color') || row.cell('colour') || defaults.color;
  if (!/^#?[\da-f]{6}$/i.test(color)) throw row.error(`"${color}" is not a colour. Write it as #rrggbb.`);
  const object = row.cell('object') || String(defaults.object);
  if (!/^(yes|y|true|1|no|n|false|0)$/i.test(object)) throw row.error(`"object" must be yes or no, not "${object}".`);
  return { id, name, color: `#${color.slice(-6).toLowerCase()}`, object: /^[yt1]/i.test(object) };
}

/** A `classes.csv`. It has a `from` column only if `classOfStored` is given. */
export function encodeClasses(classes: ClassList, classOfStored?: readonly number[]): Uint8Array {
  const storedIds = classOfStored && listStoredIds(classOfStored);
  const rows = [{ id: 0, name: 'unlabelled', color: '#000000', object: false }, ...classes].flatMap(
    ({ id, name, color, object }) => {
      // An empty cell would claim the row's own id.
      if (id === 0 && storedIds?.has(0) === false) return [];
      const from = storedIds ? [storedIds.get(id)?.join(' ')] : [];
      return [id, asText(name), color, object ? 'yes' : 'no', ...from].join(',');
    },
  );
  return encodeText(`id,name,color,object${classOfStored ? ',from' : ''}\n${rows.join('\n')}\n`);
}

function asText(name: string): string {
  const text = FORMULA.test(name) ? `'${name}` : name;
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** The words under `from`, by class id. */
function listStoredIds(classOfStored: readonly number[]): Map<number, (number | string)[]> {
  const lists = new Map<number, (number | string)[]>();
  classOfStored.forEach((owner, stored) => once(lists, owner, () => []).push(stored));
  const rest = restOwner(classOfStored);
  return rest === undefined ? lists : lists.set(rest, ['rest']);
}

/** The class, or 0 for unlabelled, that has every stored id which the others leave. */
function restOwner(classOfStored: readonly number[]): number | undefined {
  if (classOfStored.length <= MAX_ID || classOfStored.includes(-1)) return undefined;
  const counts = new Uint32Array(MAX_ID + 1);
  return classOfStored.find((owner) => ++counts[owner] > MAX_ID / 2);
}

/** Gives a class, or with 0 the unlabelled pixels, a stored id that is unlikely to be in any label file: its own if that is free. */
export function claimStoredId(table: ClassTable, classId: number): ClassTable {
  const classOfStored = [...table.classOfStored];
  const rest = restOwner(classOfStored);
  let stored = (classOfStored[classId] ?? -1) < 0 ? classId : classOfStored.length;
  // The very last id often marks void pixels.
  if (rest !== undefined) stored = classOfStored.lastIndexOf(rest, MAX_ID - 1);
  while (classOfStored.length < stored) classOfStored.push(-1);
  classOfStored[stored] = classId;
  return { ...table, classOfStored };
}

/** The table under which label files store the classes' own ids. The classes are in the order of those. */
export function plainTable(name: string, classes: ClassList): ClassTable {
  const classOfStored = new Array<number>((classes.at(-1)?.id ?? 0) + 1).fill(-1).fill(0, 0, 1);
  for (const { id } of classes) classOfStored[id] = id;
  return { name, classes, classOfStored };
}

export function storesClassIds({ classOfStored }: ClassTable): boolean {
  return classOfStored.every((id, stored) => id < 0 || id === stored);
}

/** Its `classes.csv`, with a `from` column only if it needs one. */
export function encodeTable(table: ClassTable): Uint8Array {
  return encodeClasses(table.classes, storesClassIds(table) ? undefined : table.classOfStored);
}

/** For each id of `from`, the id of the class of that name in `to`, or 0. Of several, the one with the same id. */
export function matchClasses(from: ClassList, to: ClassList): Uint16Array {
  const key = ({ name }: ClassInfo): string => name.toLowerCase();
  const byName = new Map(to.toReversed().map((info) => [key(info), info.id]));
  const byId = new Map(to.map((info) => [info.id, key(info)]));
  const ids = new Uint16Array(from.reduce((highest, { id }) => Math.max(highest, id), 0) + 1);
  for (const info of from) ids[info.id] = byId.get(info.id) === key(info) ? info.id : (byName.get(key(info)) ?? 0);
  return ids;
}
