import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { ConfigError, InputError } from '@depthcut/core';
import { fileError } from '../../input-file';
import { writeUserFiles } from '../output-folder';
import { imageFileOf, importLabels, planClasses, readAnnotations } from './annotated';
import { findFiles, importCaptures } from './captures';
import type { ImportOptions, ImportSummary } from './import-job';
import { importNyu } from './nyu';

export async function runImport(options: ImportOptions): Promise<ImportSummary> {
  const { sources = [] } = options;
  const missing = sources.find((source) => !existsSync(source));
  if (missing !== undefined) throw fileError({ name: missing }, 'there is no such file or folder.');
  const summary: ImportSummary = { frames: 0, labelled: 0, warnings: [], problems: [] };
  const matFiles = sources.filter((source) => /\.mat$/i.test(source));
  if (matFiles.length === 0) await importFiles(sources, options, summary);
  else if (matFiles.length === sources.length && !options.color && !options.depth)
    await importNyu(matFiles, options, summary);
  else throw new ConfigError('.mat files are imported alone, with no other sources and no --color or --depth.');
  return { ...summary, warnings: [...new Set(summary.warnings)], problems: [...new Set(summary.problems)] };
}

async function importFiles(sources: readonly string[], options: ImportOptions, summary: ImportSummary): Promise<void> {
  const annotations = await readAnnotations(sources, summary.problems);
  const annotated = annotations.images.length > 0;
  if (!annotated && !options.color) {
    if (summary.problems.length > 0) throw new InputError(summary.problems[0]);
    throw new ConfigError(
      `Nothing to import. Give --color and --depth patterns, such as --color 'rgb/*.png' --depth 'depth/*.png', or .mat, COCO or labelme files.`,
    );
  }
  const plan = annotated ? await planClasses(annotations, options) : undefined;

  const base = sources.find((source) => statSync(source).isDirectory());
  const addsToDataset = !options.color && !options.depth && existsSync(join(options.folder, 'color'));
  const named = addsToDataset ? [] : annotations.images.flatMap((image) => imageFileOf(image) ?? []);
  const colors = options.color ? await findFiles(options.color, base) : [...new Set(named)];
  const depths = options.depth ? await findFiles(options.depth, base) : undefined;
  const renamed =
    colors.length > 0 ? await importCaptures(colors, depths, options, summary) : new Map<string, string>();
  if (summary.frames > 0 && !depths && !colors.some((path) => /\.pcd$/i.test(path))) {
    summary.warnings.push('No --depth was given, so the frames have colour only.');
  }
  if (!plan) return;
  summary.warnings.push(...annotations.warnings);
  if (plan.bytes && existsSync(join(options.folder, 'color')))
    writeUserFiles(options, [{ path: 'classes.csv', bytes: plan.bytes }]);
  await importLabels(annotations, plan.table, renamed, options, summary);
}
