import { damagedError, decodeText, fileError, type InputFile } from '../input-file';

export interface TableRow {
  readonly line: number;
  /** The trimmed text under a lower-case column name; empty if there is none. */
  cell(column: string): string;
  error(cause: string): Error;
}

const DELIMITERS = [',', ';', '\t', '|'];

/** The rows below the first one that names all the `required` columns. That row also shows the delimiter. */
export async function parseTable(file: InputFile, required: readonly string[]): Promise<TableRow[]> {
  const { parse } = await import('csv-parse/browser/esm/sync');
  const lines = decodeText(file)
    .normalize()
    .split(/\r\n|\r|\n/);
  for (const [index, text] of lines.entries()) {
    for (const delimiter of DELIMITERS) {
      const columns = text.split(delimiter).map((cell) => cell.replaceAll('"', '').trim().toLowerCase());
      if (!required.every((column) => columns.includes(column))) continue;
      const rows: TableRow[] = [];
      try {
        parse(lines.join('\n'), {
          delimiter,
          from_line: index + 2,
          trim: true,
          relax_quotes: true,
          relax_column_count: true,
          skip_records_with_empty_values: true,
          on_record: (cells: string[], { lines: line }) => void rows.push(createRow(file, line, columns, cells)),
        });
      } catch (error) {
        throw damagedError(file, 'CSV', error);
      }
      return rows;
    }
  }
  throw fileError(file, `has no header row. Its first line must name the columns, as in "${required.join(',')}".`);
}

function createRow(file: InputFile, line: number, columns: string[], cells: string[]): TableRow {
  const error = (cause: string): Error => fileError(file, `line ${line}: ${cause}`);
  if (cells.slice(columns.length).some(Boolean)) {
    throw error(
      `there are ${cells.length} cells under ${columns.length} columns. Put quotes around a name with a comma.`,
    );
  }
  return { line, error, cell: (column) => cells[columns.indexOf(column)]?.trim() ?? '' };
}
