import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { markdownTable } from 'markdown-table';
import { ROOT } from './places';

/** Prints a table, and puts it between `<!-- table: NAME -->` and `<!-- /table -->` in a page under `docs/`. */
export function writeTable(page: string, name: string, rows: readonly (readonly string[])[]): void {
  const table = markdownTable(rows, { alignDelimiters: false });
  console.log(`${table}\n`);

  const path = join(ROOT, 'docs', page);
  const text = readFileSync(path, 'utf8');
  const opening = `<!-- table: ${name} -->`;
  const start = text.indexOf(opening);
  if (start < 0) throw new Error(`docs/${page} has no ${opening}.`);
  writeFileSync(
    path,
    `${text.slice(0, start)}${opening}\n\n${table}\n\n${text.slice(text.indexOf('<!-- /table -->', start))}`,
  );
}

export function percent(fraction: number): string {
  return (100 * fraction).toFixed(1);
}

export function ratio(theirs: number, ours: number, digits = 1): string {
  return `${(theirs / ours).toFixed(digits)}×`;
}

/** The rows that `writeTable` put in a page, without the heading. */
export function readTable(page: string, name: string): string[][] {
  const [, text] = readFileSync(join(ROOT, 'docs', page), 'utf8').split(`<!-- table: ${name} -->`);
  const lines = text.split('<!-- /table -->')[0].trim().split('\n');
  return lines.slice(2).map((line) =>
    line
      .split('|')
      .slice(1, -1)
      .map((cell) => cell.trim()),
  );
}
