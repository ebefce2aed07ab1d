import { posix, resolve } from 'node:path';
import { InputError } from '@depthcut/core';
import { describeDepth } from '../../frame';
import { pairCaptures } from '../../import/pairing';
import { frameName } from '../files';
import { noteProblem, someOf } from '../problems';
import { frameCopier } from './copy-frame';
import type { ImportOptions, ImportSummary } from './import-job';

/** The files that a pattern matches, in the order of the numbers in their names. */
export async function findFiles(pattern: string, folder = '.'): Promise<string[]> {
  const { glob } = await import('tinyglobby');
  const found = await glob(pattern, {
    cwd: resolve(folder),
    caseSensitiveMatch: false,
    absolute: posix.isAbsolute(pattern),
  });
  if (found.length === 0) throw new InputError(`No file matches "${pattern}"${folder === '.' ? '' : ` in ${folder}`}.`);
  const order = new Intl.Collator('en', { numeric: true });
  return found
    .map((path) => (posix.isAbsolute(path) ? path : posix.join(folder, path)))
    .sort((first, second) => order.compare(first, second));
}

/** Copies frames unchanged, each once it has been read without fault. Gives each colour file's frame name. */
export async function importCaptures(
  allColors: readonly string[],
  depths: readonly string[] | undefined,
  options: ImportOptions,
  summary: ImportSummary,
): Promise<Map<string, string>> {
  const depthFiles = new Set(depths);
  const colors = allColors.filter((path) => !depthFiles.has(path));
  const pairs: { color: string; depth?: string }[] = depths
    ? pairCaptures(colors, depths)
    : colors.map((color) => ({ color }));
  if (pairs.length === 0) {
    throw new InputError(
      `No colour image (${someOf(colors) || 'none'}) shares a number or a timestamp with a depth map (${someOf(depths ?? [])}).`,
    );
  }
  const paired = new Set(pairs.flatMap(({ color, depth }) => [color, depth]));
  const unpaired = [...colors, ...depthFiles].filter((path) => !paired.has(path));
  if (unpaired.length > 0) summary.warnings.push(`Left out for want of a partner: ${someOf(unpaired)}.`);

  const names = nameFrames(pairs.map(({ color }) => color));
  const copyFrame = frameCopier(options);
  for (const [index, pair] of pairs.entries()) {
    await noteProblem(summary.problems, async () => {
      const report = await copyFrame(names[index], pair);
      summary.frames++;
      summary.depth ??= describeDepth(report);
      summary.warnings.push(...report.warnings);
    });
    options.onProgress?.(index + 1, pairs.length);
  }
  return new Map(pairs.map(({ color }, index) => [color, names[index]]));
}

/** Each file's own name; where names repeat, with the folders in which the paths differ put in front. */
function nameFrames(paths: readonly string[]): string[] {
  const names = paths.map((path) => frameName(path).normalize());
  if (new Set(names).size === names.length) return names;
  const folders = paths.map((path) => path.split('/').slice(0, -1));
  const common = new Set(folders[0].filter((part) => folders.every((parts) => parts.includes(part))));
  const longNames = folders.map((parts, index) =>
    [...parts.filter((part) => !common.has(part)), names[index]].join('-'),
  );
  const repeated = longNames.toSorted().find((name, index, sorted) => name === sorted[index + 1]);
  if (repeated)
    throw new InputError(`Two colour images would both be named "${repeated}". Narrow --color to one of them.`);
  return longNames;
}
