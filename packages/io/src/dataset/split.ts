import { decodeText, type InputFile } from '../input-file';

/** One frame name a line, without the quotes and empty cells that a spreadsheet adds. Lines with `#` are comments. */
export function parseSplit(file: InputFile): string[] {
  const lines = decodeText(file)
    .normalize()
    .split(/[\r\n]/);
  const names = lines.map((line) => /[^\s",;](.*[^\s",;])?/.exec(line)?.[0] ?? '');
  return names.filter((name) => name && !name.startsWith('#'));
}
