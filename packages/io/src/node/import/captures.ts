import { extname, resolve } from 'node:path';
import { InputError, someOf } from '@depthcut/core/internal';
import { describeDepth, type FrameReport } from '../../frame-report';
import { frameNames, type Capture } from '../../import/pairing/names';
import { pairCaptures } from '../../import/pairing/pair-captures';
import { fileError } from '../../input-file';
import { addFrame } from '../../dataset/add-frames';
import { Layout } from '../../dataset/layout';
import { readInputFile } from '../files';
import { folderAt } from '../folder';
import { resolveCamera } from '../read-frame';
import { sharpCodecs } from '../sharp-codecs';
import { noteProblem } from '../../problems';
import type { Copied } from './claims';
import type { ImportOptions, ImportSummary } from './import-job';
import { checkUnmoved, GIVE_ORIGINALS, isFromRoboflow } from './roboflow';

/** Copies frames unchanged, each once it has been read without fault. */
export async function importCaptures(
  allColors: readonly string[],
  depths: readonly string[] | undefined,
  options: ImportOptions,
  summary: ImportSummary,
): Promise<Copied> {
  const copied = new Map<string, string>();
  if (allColors.length === 0) return { names: copied, leftOut: [] };
  const depthFiles = new Set(depths?.map((path) => resolve(path)));
  const colors = allColors.filter((path) => !depthFiles.has(resolve(path)));
  if (depths) checkUnmoved(colors);
  const captures: Capture[] = depths ? pairFiles(colors, depths, options, summary) : colors.map((color) => ({ color }));
  const names = frameNames(captures);
  const repeated = names.toSorted().find((name, index, sorted) => name === sorted[index + 1]);
  if (repeated)
    throw new InputError(`Two colour images would both be named "${repeated}". Narrow --color to one of them.`);
  const layout = new Layout(folderAt(options));
  const present = [layout.colors, layout.depths];
  checkDepthForAll(captures, names, present, options.folder);

  for (const [index, capture] of captures.entries()) {
    await noteProblem(summary.problems, async () => {
      [capture.color, capture.depth].forEach((path, part) => checkSameFormat(path, present[part].get(names[index])));
      const report = await copyFrame(layout, names[index], capture, options);
      copied.set(capture.color, names[index]);
      summary.frames++;
      summary.depth ??= describeDepth(report);
      summary.warnings.push(...report.warnings);
    });
    options.onProgress?.(index + 1, captures.length);
  }
  if (depths && copied.size === 0 && colors.some(isFromRoboflow))
    summary.problems.push(
      `Images that Roboflow has resized, as it does by default, do not fit the depth. ${GIVE_ORIGINALS}`,
    );
  return { names: copied, leftOut: colors.filter((path) => !copied.has(path)) };
}

async function copyFrame(layout: Layout, name: string, capture: Capture, options: ImportOptions): Promise<FrameReport> {
  const color = await readInputFile(capture.color);
  // New colour for depth that is already there leaves that its unit and camera.
  const kept = capture.depth === undefined ? layout.depths.get(name) : undefined;
  const depthPath = capture.depth ?? kept;
  const depth = depthPath === undefined ? undefined : await readInputFile(depthPath);
  const place = kept ? `${layout.folder.prefix}color/${name}${extname(capture.color)}` : capture.color;
  const camera = await resolveCamera({ ...options, color: place });
  return addFrame(layout, name, { ...options, color, depth, camera }, sharpCodecs);
}

function pairFiles(
  colors: readonly string[],
  depths: readonly string[],
  { color = '', depth = '' }: ImportOptions,
  summary: ImportSummary,
): Capture[] {
  const pairs = pairCaptures(colors, depths, [color, depth]);
  if (pairs.length === 0) {
    throw new InputError(
      `No colour image (${someOf(colors) || 'none'}) shares a name, a number or a timestamp with just one depth map ` +
        `(${someOf(depths)}). Narrow the patterns to one capture, and spell out the words by which its names differ, ` +
        `as in --color 'main_*.png' --depth 'tof_*.png'.`,
    );
  }
  const paired = new Set(pairs.flatMap(({ color, depth }) => [color, depth]));
  summary.unpaired = [...colors, ...depths].filter((path) => !paired.has(path));
  if (summary.unpaired.length > 0)
    summary.warnings.push(`Left out, having no partner or more than one: ${someOf(summary.unpaired)}.`);
  return pairs;
}

/** In a dataset with depth, a frame that lacks it does not open. */
function checkDepthForAll(
  captures: readonly Capture[],
  names: readonly string[],
  [colors, depths]: readonly Map<string, string>[],
  folder: string,
): void {
  const added = new Map(captures.map(({ color }, index) => [names[index], color]));
  const withDepth = new Set([...depths.keys(), ...names.filter((_, index) => captures[index].depth)]);
  const bare = [...(depths.size > 0 ? added : colors)].filter(
    ([name, path]) => !withDepth.has(name) && !/\.pcd$/i.test(path),
  );
  if (withDepth.size === 0 || bare.length === 0) return;
  throw fileError(
    folder,
    `would have frames with depth and frames without (${someOf(bare.map(([name]) => name))}). Give --depth for those too, or choose another --out.`,
  );
}

/** Two files of one name would keep the whole dataset from opening. */
function checkSameFormat(path?: string, present?: string): void {
  if (path && present && extname(present) !== extname(path).toLowerCase())
    throw fileError(present, `is already there, so ${path} is left out. Remove it, or choose another --out.`);
}
