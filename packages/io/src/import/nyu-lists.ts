import { InputError } from '@depthcut/core';
import { defaultClass, encodeClasses } from '../dataset/classes';
import { encodeText, fileError, type InputFile } from '../input-file';
import type { OutputFile } from '../outputs/layout';
import { parseMat5, type MatValue } from './mat5';

/** Class names, and the class (from 1) of each id of a finer list (from 1). */
interface Grouping {
  readonly names: readonly string[];
  readonly groupOf: readonly number[];
}

/** What the small files beside NYU Depth V2 hold. */
export interface NyuLists {
  /** Frames counted from 1. */
  readonly splits?: Record<'train' | 'test', readonly number[]>;
  readonly forty?: Grouping;
  readonly thirteen?: Grouping;
}

export function nyuFrameName(number: number): string {
  return String(number).padStart(4, '0');
}

/** Tells `splits.mat`, `classMapping40.mat` and `class13Mapping.mat` apart by their variables. */
export async function parseNyuLists(file: InputFile): Promise<NyuLists> {
  const variables = await parseMat5(file);
  const numbers = (value?: MatValue): number[] => {
    if (value && 'numbers' in value && value.numbers.every((number) => Number.isInteger(number) && number >= 1))
      return value.numbers;
    throw fileError(file, 'holds a list that is not of whole numbers counted from 1.');
  };
  const grouping = (groups?: MatValue, cells?: MatValue): Grouping => {
    const names = cells && 'cells' in cells ? cells.cells.map((cell) => ('text' in cell ? cell.text : '')) : [];
    const groupOf = numbers(groups);
    if (groupOf.some((group) => !names[group - 1])) throw fileError(file, 'maps ids to a class that has no name.');
    return { names, groupOf };
  };
  const thirteen = variables.get('classMapping13');
  if (thirteen && 'fields' in thirteen)
    return { thirteen: grouping(thirteen.fields.get('labels13'), thirteen.fields.get('classNames')) };
  if (variables.has('mapClass')) return { forty: grouping(variables.get('mapClass'), variables.get('className')) };
  if (variables.has('trainNdxs'))
    return { splits: { train: numbers(variables.get('trainNdxs')), test: numbers(variables.get('testNdxs')) } };
  throw fileError(
    file,
    `is none of NYU's files: it holds ${[...variables.keys()].join(', ') || 'nothing'}, not trainNdxs, mapClass or classMapping13.`,
  );
}

/** The class lists and splits of a dataset whose labels store the ids of `allNames`. */
export function encodeNyuLists(
  { splits, forty, thirteen }: NyuLists,
  allNames: readonly string[],
  frameCount: number,
): OutputFile[] {
  const classFile = (path: string, names: readonly string[], groupOf?: readonly number[]): OutputFile => {
    const classes = names.map((name, index) => defaultClass(index + 1, name));
    return { path, bytes: encodeClasses(classes, groupOf && [0, ...groupOf]) };
  };
  if (thirteen && !forty) throw new InputError('The 13 classes are groups of the 40: give classMapping40.mat too.');
  const files = [classFile(forty ? 'classes/all.csv' : 'classes.csv', allNames)];
  if (forty) files.push(classFile('classes.csv', forty.names, forty.groupOf));
  if (forty && thirteen) {
    const groupOf = forty.groupOf.map((group) => thirteen.groupOf[group - 1]);
    files.push(classFile('classes/nyu13.csv', thirteen.names, groupOf));
  }
  for (const [split, numbers] of Object.entries(splits ?? {})) {
    const lines = numbers.filter((number) => number <= frameCount).map((number) => `${nyuFrameName(number)}\n`);
    if (lines.length > 0) files.push({ path: `splits/${split}.txt`, bytes: encodeText(lines.join('')) });
  }
  return files;
}
