export function printJson(value: unknown): void {
  console.log(JSON.stringify(value, null, 2));
}

export function fixed(value: number, digits = 3): string {
  return Number.isNaN(value) ? '-' : value.toFixed(digits);
}

export function megabytes(bytes: number): string {
  return `${(bytes / 1e6).toFixed(1)} MB`;
}

/** Seconds since the process began, which is what the user waited. */
export function elapsedSeconds(): number {
  return Number(process.uptime().toFixed(2));
}

/** Aligned columns: the first to the left, the others to the right. */
export function table(rows: readonly (readonly (string | number)[])[]): string {
  const cells = rows.map((row) => row.map(String));
  const widths = cells[0].map((_, column) => Math.max(...cells.map((row) => row[column].length)));
  const align = (cell: string, column: number): string =>
    column === 0 ? cell.padEnd(widths[column]) : cell.padStart(widths[column]);
  return cells.map((row) => row.map(align).join('  ').trimEnd()).join('\n');
}
