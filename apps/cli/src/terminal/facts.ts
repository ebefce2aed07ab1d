// How `inspect` shows a frame, a dataset and a model.
import {
  counted,
  mapValues,
  percent,
  someOf,
  sumOf,
  type ClassInfo,
  type Model,
  type Tensors,
} from '@depthcut/core/internal';
import { describeUnit } from '@depthcut/io/internal';
import type { DatasetFacts, FrameFacts } from '@depthcut/io/internal';
import { fixed, table } from './format';

const LABEL_WIDTH = 11;
const MAX_SIZES = 4;

/** Rows with no text are left out. */
function labelled(rows: Record<string, string | undefined>): string[] {
  return Object.entries(rows).flatMap(([label, text]) => (text ? label.padEnd(LABEL_WIDTH) + text : []));
}

const classCells = ({ name, id, object }: ClassInfo): (string | number)[] => [name, id, object ? 'yes' : 'no'];

function depthRows(
  depth: Pick<NonNullable<FrameFacts['depth']>, 'nearest' | 'median' | 'farthest' | 'holes'>,
  unit: string,
): Record<string, string> {
  return {
    unit,
    distances: `${fixed(depth.nearest, 2)} to ${fixed(depth.farthest, 2)} m, median ${fixed(depth.median, 2)} m`,
    holes: percent(depth.holes),
  };
}

export function frameLines({ width, height, camera, cameraSource, depth }: FrameFacts): string[] {
  const { fx, fy, cx, cy } = camera;
  const intrinsics = Object.entries({ fx, fy, cx, cy }).map(([name, value]) => `${name} ${fixed(value, 1)}`);
  const degrees = (side: number, focal: number): string =>
    `${fixed((Math.atan(side / 2 / focal) * 360) / Math.PI, 0)}°`;
  return labelled({
    size: `${width}x${height}`,
    camera: `${intrinsics.join(', ')}; ${degrees(width, fx)} by ${degrees(height, fy)} (${cameraSource ?? 'assumed'})`,
    up: (camera.up ?? camera.roughUp)?.join(', '),
    depth: depth ? `${depth.stored.format}, ${depth.stored.width}x${depth.stored.height}, ${depth.alignment}` : 'none',
    ...(depth && depthRows(depth, describeUnit(depth.unit, cameraSource))),
  });
}

export function datasetLines(facts: DatasetFacts): string[] {
  const { frames, labelled: withLabels, splits, sizes, depth, classes, unlabelledPixels } = facts;
  const sizeTexts = Object.entries(sizes)
    .sort(([, first], [, second]) => second - first)
    .map(([size, count]) => `${size} (${counted(count, 'frame')})`);
  const pixels = classes.reduce((sum, info) => sum + info.pixels, unlabelledPixels);
  const lines = labelled({
    frames: `${frames}, ${withLabels.length} with labels`,
    splits: splits.join(', '),
    sizes: someOf(sizeTexts, MAX_SIZES),
    ...(depth ? depthRows(depth, depth.units.join(', ')) : { depth: 'none' }),
    unlabelled: pixels > 0 ? `${percent(unlabelledPixels / pixels)} of the pixels in label files` : undefined,
  });
  if (classes.length === 0) return lines;
  const rows = classes.map((info) => [...classCells(info), info.frames, info.pixels, percent(info.pixels / pixels)]);
  return [...lines, '', table([['class', 'id', 'object', 'frames', 'pixels', 'share'], ...rows])];
}

export interface ModelFacts extends Omit<Model, 'fitted'> {
  /** For each fitted stage, by its path. */
  readonly weights: Readonly<Record<string, { readonly bytes: number; readonly digest: string }>>;
}

export function summariseModel({ fitted, ...model }: Model): ModelFacts {
  const bytesOf = (tensors: Tensors): number => sumOf(Object.values(tensors), ({ byteLength }) => byteLength);
  return { ...model, weights: mapValues(fitted, ({ weights, digest }) => ({ bytes: bytesOf(weights), digest })) };
}

export function modelLines({ name, classes, stages, training, weights }: ModelFacts): string[] {
  const sizes = Object.entries(weights).map(([path, { bytes }]) => `${path} ${Math.ceil(bytes / 1000)} kB`);
  const lines = labelled({
    model: name,
    'trained on': counted(training.frames, 'frame'),
    distances:
      training.distances && `medians from ${training.distances.map((metres) => fixed(metres, 2)).join(' to ')} m`,
    command: training.command,
    reused: training.reused.length > 0 ? `${training.reused.join(', ')}, from ${training.from}` : undefined,
    stages: [...new Set(stages.filter(({ kind }) => kind !== 'derivation').map(({ id }) => id))].join(', '),
    weights: sizes.join(', '),
  });
  const rows = classes.map((info) => [...classCells(info), info.color]);
  return [...lines, '', table([['class', 'id', 'object', 'color'], ...rows])];
}
