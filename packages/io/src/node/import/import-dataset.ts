import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { ConfigError, InputError } from '@depthcut/core';
import { fileError } from '../../input-file';
import { writeUserFiles } from '../output-folder';
import { importCaptures } from './captures';
import { candidatesOf } from './claims';
import { findFiles } from './find-files';
import type { ImportOptions, ImportSummary } from './import-job';
import { labelFrames, planClasses } from './label-frames';
import { importNyu } from './nyu';
import { readAnnotations } from './read-annotations';

export async function runImport(options: ImportOptions): Promise<ImportSummary> {
  const { sources = [] } = options;
  const missing = sources.find((source) => !existsSync(source));
  if (missing !== undefined) throw fileError(missing, 'there is no such file or folder.');
  const summary: ImportSummary = { frames: 0, labelled: 0, warnings: [], problems: [] };
  const isMat = (path: string): boolean => /\.mat$/i.test(path);
  const contents = (source: string): string[] =>
    statSync(source).isDirectory() ? readdirSync(source).map((entry) => join(source, entry)) : [source];
  const matFiles = options.color ? sources.filter(isMat) : sources.flatMap(contents).filter(isMat);
  const { color, depth, camera, depthUnit, depthEncoding, classes, rawDepth } = options;
  const other = color ?? depth ?? camera ?? depthUnit ?? depthEncoding ?? classes;
  if (matFiles.length > 0 && (other ?? sources.find((source) => /\.json$/i.test(source)))) {
    throw new ConfigError("NYU's .mat files bring their own frames, camera and classes. Import them alone.");
  }
  if (matFiles.length === 0 && rawDepth) throw new ConfigError("--raw-depth is for NYU's .mat files.");
  await (matFiles.length > 0 ? importNyu(matFiles, options, summary) : importFiles(sources, options, summary));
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
  const candidates = candidatesOf(annotations.images);
  const named = addsToDataset ? [] : candidates.flatMap(({ file }) => file ?? []);
  const colors = options.color ? await findFiles(options.color, base) : [...new Set(named)];
  const depths = options.depth ? await findFiles(options.depth, base) : undefined;
  const copied = await importCaptures(colors, depths, options, summary);
  if (summary.frames > 0 && !depths && !colors.some((path) => /\.pcd$/i.test(path))) {
    summary.warnings.push('No --depth was given, so the frames have colour only.');
  }
  if (!plan) return;
  for (const warning of annotations.warnings) summary.warnings.push(warning);
  if (plan.bytes && existsSync(join(options.folder, 'color')))
    writeUserFiles(options, [{ path: 'classes.csv', bytes: plan.bytes }]);
  await labelFrames(candidates, copied, plan, options, summary);
}
