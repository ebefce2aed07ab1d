import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { ClassInfo } from '@depthcut/core';
import type { ClassTable } from '../dataset/classes';
import { countClasses } from '../dataset/coverage';
import { describeUnit } from '../frame-report';
import { sizeText } from '../limits';
import { filesByName, listDataset, type DatasetOptions, type FrameReference } from './dataset';
import { inspectReference, type Findings, type FrameFacts } from './inspect-frame';
import { noteProblem, someOf } from './problems';

export interface InspectOptions extends DatasetOptions {
  /** Training needs a class list, labels and depth, so their absence is a problem too. */
  readonly forTraining?: boolean;
  /** Runs `inspectReference` on every frame, on worker threads for instance. By default they are read here. */
  readonly inspectAll?: (frames: readonly FrameReference[], table?: ClassTable) => Promise<readonly Findings[]>;
  readonly onProgress?: (done: number, total: number) => void;
}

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
/** sharp decodes on libuv's four threads. */
const FRAMES_AT_ONCE = 4;

/** Reads every file of a dataset, and lists all that is wrong rather than stopping at the first. */
export async function inspectDataset(
  folder: string,
  { forTraining, inspectAll, onProgress, ...options }: InspectOptions = {},
): Promise<DatasetFacts> {
  const { dataset, problems } = await listDataset(folder, options);
  const { frames } = dataset;
  const hasLabels = frames.some(({ labels }) => labels);
  const hasClasses = forTraining || hasLabels || options.classes || existsSync(join(folder, 'classes.csv'));
  const table = hasClasses ? await noteProblem(problems, () => dataset.readClasses()) : undefined;
  const findings = await (inspectAll ? inspectAll(frames, table) : inspectHere(frames, table, onProgress));
  problems.push(...findings.flatMap((found) => found.problems));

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
  const warn = (text: string, names: readonly string[]): void =>
    void (names.length > 0 && warnings.push(`${text}: ${someOf(names, 5)}.`));
  const isLabelled = new Set(labelled);
  if (labelled.length > 0) {
    warn(
      'Frames with no labelled pixel',
      frames
        .filter((frame, index) => !isLabelled.has(frame) && findings[index].problems.length === 0)
        .map(({ name }) => name),
    );
    warn(
      'Classes that are never labelled, and so cannot be learned',
      classes.filter(({ pixels }) => pixels === 0).map(({ name }) => name),
    );
  }
  warn('Files with no colour image of their name', strayFiles(folder));
  if (forTraining && labelled.length === 0 && problems.length === 0)
    problems.push(`${join(folder, 'labels')}: no frame has a labelled pixel.`);
  if (forTraining && facts.length > 0 && facts.every(({ depth }) => !depth))
    problems.push(`${join(folder, 'depth')}: there is no depth.`);
  return {
    frames: frames.length,
    labelled,
    splits: dataset.splits,
    sizes,
    depth: summariseDepth(facts),
    classes,
    unlabelledPixels: totals.get(0)?.pixels ?? 0,
    problems: [...new Set(problems)],
    warnings: [...new Set(warnings)],
  };
}

async function inspectHere(
  frames: readonly FrameReference[],
  table?: ClassTable,
  onProgress?: InspectOptions['onProgress'],
): Promise<Findings[]> {
  const findings: Findings[] = [];
  for (let start = 0; start < frames.length; start += FRAMES_AT_ONCE) {
    findings.push(
      ...(await Promise.all(
        frames.slice(start, start + FRAMES_AT_ONCE).map((frame) => inspectReference(frame, table)),
      )),
    );
    onProgress?.(findings.length, frames.length);
  }
  return findings;
}

function summariseDepth(frames: readonly FrameFacts[]): DatasetFacts['depth'] {
  const depths = frames.flatMap(({ depth, cameraSource }) => (depth ? [{ ...depth, cameraSource }] : []));
  if (depths.length === 0) return undefined;
  const middle = depths.sort((first, second) => first.median - second.median)[depths.length >> 1];
  return {
    units: [
      ...new Map(
        depths.map(({ unit, cameraSource }) => [JSON.stringify(unit), describeUnit(unit, cameraSource)]),
      ).values(),
    ],
    nearest: depths.reduce((least, { nearest }) => Math.min(least, nearest), Infinity),
    median: middle.median,
    farthest: depths.reduce((most, { farthest }) => Math.max(most, farthest), 0),
    holes: sum(depths.map(({ holes }) => holes)) / depths.length,
  };
}

function strayFiles(folder: string): string[] {
  const colors = filesByName(join(folder, 'color'));
  const others = ['depth', 'labels', 'instances'].flatMap((part) => [...filesByName(join(folder, part))]);
  return others.filter(([name]) => !colors.has(name)).map(([, path]) => path);
}

function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}
