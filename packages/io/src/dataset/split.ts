import { decodeText, type InputFile } from '../input-file';

/** One frame name a line. Empty lines, comments and repeats are dropped. */
export function parseSplit(file: InputFile): string[] {
  const lines = decodeText(file)
    .normalize()
    .split(/[\r\n]/);
  return [...new Set(lines.map((line) => line.trim()).filter((line) => line && !line.startsWith('#')))];
}
