import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { once, someOf } from '@depthcut/core/internal';
import { encodeTable, storesClassIds, type ClassTable } from '../../dataset/classes';
import { paintAnnotations, type Annotations } from '../../import/annotations';
import { addBackground, BACKGROUND, createClasses, storedIdOf } from '../../import/class-plan';
import { toFrame } from '../../import/placement';
import { encodeIds, encodeLabels } from '../../outputs/images';
import { outputPath } from '../../outputs/layout';
import { filesByName } from '../../dataset/layout';
import { readClasses } from '../dataset';
import { folderAt } from '../folder';
import { writeUserFiles } from '../output-folder';
import { noteProblem } from '../../problems';
import { claimFrames, type Candidate, type Claim, type Copied } from './claims';
import { chooseFrame, fitFrame } from './fit-claims';
import type { ImportOptions, ImportSummary } from './import-job';

export interface ClassPlan {
  readonly table: ClassTable;
  /** By class name. */
  readonly storedIds: ReadonlyMap<string, number>;
  /** The `classes.csv` to write, unless it is the dataset's own. */
  readonly bytes?: Uint8Array;
}

/** The one class list of the dataset: its own, else the given one, else a new one. Every annotated class must be in it. */
export async function planClasses({ categories }: Annotations, options: ImportOptions): Promise<ClassPlan> {
  const withBackground = options.unlabelled !== 'ignore';
  const own = join(options.folder, 'classes.csv');
  const isOwn = existsSync(own) && resolve(options.classes ?? own) === resolve(own);
  const given = isOwn ? own : options.classes;
  const listed = given === undefined ? createClasses(categories, withBackground) : await readClasses(given);
  const table = withBackground && !isOwn ? addBackground(listed) : listed;
  const needed = new Set(categories.flatMap(({ name, used }) => (used ? name : [])));
  if (withBackground) needed.add(BACKGROUND);
  return {
    table,
    storedIds: new Map([...needed].map((name) => [name, storedIdOf(table, name)])),
    bytes: isOwn ? undefined : encodeTable(table),
  };
}

/** Writes labels and instances for the annotated images that are frames of the dataset. */
export async function labelFrames(
  candidates: readonly Candidate[],
  copied: Copied,
  { table, storedIds }: ClassPlan,
  options: ImportOptions,
  summary: ImportSummary,
): Promise<void> {
  const colors = filesByName(folderAt(options), 'color');
  const annotated = candidates.filter(({ image }) => image.objects);
  const { claims, homeless } = claimFrames(annotated, copied, colors);
  if (homeless.length > 0) {
    summary.problems.push(
      `${homeless[0].image.name}: ${options.folder} has no frame for ${someOf(homeless.map(({ path }) => path))}. Give the images with --color and --depth.`,
    );
  }
  const claimsOfFrame = new Map<string, Claim[]>();
  for (const own of claims) {
    const name = await noteProblem(summary.problems, () => chooseFrame(own, colors));
    if (name !== undefined) once(claimsOfFrame, name, () => []).push(own.get(name) as Claim);
  }

  const background = options.unlabelled === 'ignore' ? 0 : (storedIds.get(BACKGROUND) ?? 0);
  for (const [index, [name, rivals]] of [...claimsOfFrame].entries()) {
    await noteProblem(summary.problems, async () => {
      const { frame, claim, ...placement } = await fitFrame(colors.get(name) ?? '', rivals);
      const painted = paintAnnotations(claim.image, placement.size, storedIds, background);
      const [labels, instances] = [painted.labels, painted.instances].map((ids) => toFrame(ids, placement, frame));
      const encoded = storesClassIds(table)
        ? encodeLabels({ ...frame, labels }, table.classes)
        : encodeIds(labels, frame);
      writeUserFiles(options, [
        { path: outputPath('labels', name), bytes: await encoded },
        { path: outputPath('instances', name), bytes: await encodeIds(instances, frame) },
      ]);
      summary.labelled++;
    });
    options.onProgress?.(index + 1, claimsOfFrame.size);
  }
}
