import type { ClassInfo, ClassList } from '@depthcut/core';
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

export const MAX_ID = 65_535;
const UNLABELLED = /^(un-?label+ed|void|ignored?|none|unknown|undefined|unannotated|__ignore__|)$/i;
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
      const stored = parseId(row, text);
      const owner = owners.get(stored) ?? id;
      if (owner !== id)
        throw row.error(`stored id ${stored} already belongs to the class on line ${lines.get(owner)}.`);
      owners.set(stored, id);
    }
  }
  if (classes.length === 0) throw fileError(file, 'lists no classes. Add a row such as "1,chair".');

  const classOfStored = [0];
  for (const [stored, id] of owners) {
    while (classOfStored.length < stored) classOfStored.push(-1);
    classOfStored[stored] = id;
  }
  return { name: file.name, classes: classes.sort((first, second) => first.id - second.id), classOfStored };
}

function parseId(row: TableRow, text: string): number {
  if (/^\d+(\.0+)?$/.test(text) && Number(text) <= MAX_ID) return Number(text);
  throw row.error(`"${text}" is not an id. Ids are whole numbers from 0 to ${MAX_ID}.`);
}

function parseClass(row: TableRow, id: number): ClassInfo {
  const name = row.cell('name');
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
  const quote = (text: string): string => (/[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
  const storedIds = (id: number): string[] =>
    classOfStored ? [classOfStored.flatMap((owner, stored) => (owner === id ? [stored] : [])).join(' ')] : [];
  const rows = [{ id: 0, name: 'unlabelled', color: '#000000', object: false }, ...classes].map(
    ({ id, name, color, object }) => [id, quote(name), color, object ? 'yes' : 'no', ...storedIds(id)].join(','),
  );
  return encodeText(`id,name,color,object${classOfStored ? ',from' : ''}\n${rows.join('\n')}\n`);
}
