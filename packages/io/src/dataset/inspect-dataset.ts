import { mean, someOf, type ClassInfo } from '@depthcut/core/internal';
import { describeUnit } from '../frame-report';
import { sizeText } from '../limits';
import { noteProblem } from '../problems';
import type { ClassTable } from './classes';
import { countClasses } from './coverage';
import type { Dataset, FrameReference } from './dataset';
import type { Findings, FrameFacts } from './inspect-frame';

export const NEVER_LABELLED = 'Classes that are never labelled, and so cannot be learned';

export interface DatasetFacts {
  readonly frames: number;
  /** The frames that have at least one labelled pixel. */
  readonly labelled: readonly FrameReference[];
  readonly splits: readonly string[];
  /** Frames of each size, as in "640x480". */
  readonly sizes: Readonly<Record<string, number>>;
  /** `median` is the middle one of the frames' medians; `holes` is a share of the pixels. */
  readonly depth?: {
    /** As in "0.001 m (assumed)"; usually one. */
    readonly units: readonly string[];
    readonly nearest: number;
    readonly median: number;
    readonly farthest: number;
    readonly holes: number;
  };
  readonly classes: readonly (ClassInfo & { readonly pixels: number; readonly frames: number })[];
  readonly unlabelledPixels: number;
  /** What must be mended, and what is only worth knowing. */
  readonly problems: readonly string[];
  readonly warnings: readonly string[];
}

const NO_PIXELS = { pixels: 0, frames: 0 };

interface ReadTable {
  readonly table?: ClassTable;
  readonly problems: readonly string[];
}

/** The class list, where there is one or labels call for one. */
export async function readTableOf(dataset: Dataset): Promise<ReadTable> {
  const problems: string[] = [];
  const isWanted = dataset.hasClasses !== false || dataset.frames.some(({ labels }) => labels);
  return { table: isWanted ? await noteProblem(problems, () => dataset.readClasses()) : undefined, problems };
}

/** Sums up what was found in each of a dataset's frames. */
export function describeDataset(
  dataset: Dataset,
  { table, ...read }: ReadTable,
  findings: readonly Findings[],
): DatasetFacts {
  const { frames } = dataset;
  const problems = [...(dataset.problems ?? []), ...read.problems, ...findings.flatMap((found) => found.problems)];
  const counts = findings.map(({ storedPixels = {} }) =>
    table ? countClasses(table, [storedPixels]) : new Map<number, number>(),
  );
  const totals = new Map<number, { pixels: number; frames: number }>();
  for (const [id, pixels] of counts.flatMap((ofFrame) => [...ofFrame])) {
    const total = totals.get(id) ?? NO_PIXELS;
    totals.set(id, { pixels: total.pixels + pixels, frames: total.frames + 1 });
  }
  const classes = (table?.classes ?? []).map((info) => ({ ...info, ...(totals.get(info.id) ?? NO_PIXELS) }));
  const labelled = frames.filter((_, index) => [...counts[index].keys()].some((id) => id !== 0));
  const facts = findings.flatMap(({ frame }) => frame ?? []);
  const sizes: Record<string, number> = {};
  for (const frame of facts) sizes[sizeText(frame)] = (sizes[sizeText(frame)] ?? 0) + 1;

  const warnings = facts.flatMap((frame) => frame.warnings);
  const warn = (text: string, items: readonly { name: string }[]): void => {
    const names = items.map(({ name }) => name);
    if (labelled.length > 0 && names.length > 0) warnings.push(`${text}: ${someOf(names, 5)}.`);
  };
  const isLabelled = new Set(labelled);
  const bare = frames.filter((frame, index) => !isLabelled.has(frame) && findings[index].problems.length === 0);
  const unseen = classes.filter(({ pixels }) => pixels === 0);
  warn('Frames with no labelled pixel', bare);
  warn(NEVER_LABELLED, unseen);
  return {
    frames: frames.length,
    labelled,
    splits: dataset.splits ?? [],
    sizes,
    depth: summariseDepth(facts),
    classes,
    unlabelledPixels: totals.get(0)?.pixels ?? 0,
    problems: [...new Set(problems)],
    warnings: [...new Set([...warnings, ...(dataset.warnings ?? [])])],
  };
}

function summariseDepth(frames: readonly FrameFacts[]): DatasetFacts['depth'] {
  const depths = frames.flatMap(({ depth, cameraSource }) => (depth ? [{ ...depth, cameraSource }] : []));
  if (depths.length === 0) return undefined;
  const middle = depths.sort((first, second) => first.median - second.median)[depths.length >> 1];
  const units = depths.map(
    ({ unit, cameraSource }) => [JSON.stringify(unit), describeUnit(unit, cameraSource)] as const,
  );
  return {
    units: [...new Map(units).values()],
    nearest: depths.reduce((least, { nearest }) => Math.min(least, nearest), Infinity),
    median: middle.median,
    farthest: depths.reduce((most, { farthest }) => Math.max(most, farthest), 0),
    holes: mean(depths.map(({ holes }) => holes)),
  };
}
