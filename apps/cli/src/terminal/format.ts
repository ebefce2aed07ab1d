export function printJson(value: unknown): void {
  console.log(JSON.stringify(value, null, 2));
}

export function percent(fraction: number): string {
  return Number.isNaN(fraction) ? '-' : `${(100 * fraction).toFixed(1)}%`;
}

export function fixed(value: number, digits = 3): string {
  return Number.isNaN(value) ? '-' : value.toFixed(digits);
}

/** As in "1 frame" and "2 frames". */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : plural}`;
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
