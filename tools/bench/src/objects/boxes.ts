// How well the boxes of good masks agree with the true masks' points.
import type { Box3, Frame, Truth } from '@depthcut/core/internal';
import { backProject, trimmedRange } from '@depthcut/geometry/internal';
import { readLabelledFrame } from '@depthcut/io/node';
import { tallyObjects } from '@depthcut/metrics';
import { percent, writeTable } from '../table';
import { scenesOf, trainOn } from './tabletop';

const GOOD_OVERLAP = 0.85;
/** Metres. */
const TOLERANCE = 0.02;
/** The shares of the true points that are left out at each end. */
const TRIMS = [0, 0.01];
const WAYS = ['countingUnlabelled', 'leavingOutUnlabelled'] as const;

function axesOf({ rotation: [x, y, z, w] }: Box3): number[][] {
  return [
    [1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)],
    [2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)],
    [2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)],
  ];
}

/** For each trim, whether all three sides agree with the true object's extent. */
function agreement(box: Box3 | null, { depth, camera }: Frame, truth: Truth, object: number): boolean[] {
  if (!box || !depth) return TRIMS.map(() => false);
  const [x, y, z] = backProject(depth, camera);
  const pixels = [...z.keys()].filter((pixel) => truth.objects[pixel] === object && z[pixel] > 0);
  const along = axesOf(box).map(([a, b, c]) => Float32Array.from(pixels, (at) => a * x[at] + b * y[at] + c * z[at]));
  return TRIMS.map((trim) =>
    along.every((values, axis) => {
      const [low, high] = trimmedRange(values, trim);
      return Math.abs(high - low - box.size[axis]) <= TOLERANCE;
    }),
  );
}

async function cellsOf(scenes: readonly string[], others: readonly string[]): Promise<string[]> {
  const { pipeline, dataset } = await trainOn(scenes, others);
  const table = await dataset.readClasses();
  const results = WAYS.map((): boolean[][] => []);
  for (const reference of dataset.frames) {
    const { frame, truth } = await readLabelledFrame(reference, table);
    const { instances, objects } = await pipeline.segment(frame);
    const tally = tallyObjects(instances, objects, truth, table.classes);
    WAYS.forEach((way, index) => {
      for (const { id, object, overlap } of tally[way])
        if (overlap >= GOOD_OVERLAP) results[index].push(agreement(objects[id - 1].box, frame, truth, object));
    });
  }
  return results.flatMap((masks) => [
    String(masks.length),
    ...TRIMS.map((_, trim) => percent(masks.filter((agrees) => agrees[trim]).length / masks.length)),
  ]);
}

export async function measureBoxes(): Promise<void> {
  const [train, val] = ['train', 'val'].map(scenesOf);
  const [odd, even] = [0, 1].map((start) => [...train, ...val].filter((_, index) => index % 2 === start));
  writeTable('objects.md', 'boxes', [
    ['Trained on → run on', 'Masks', 'Plain, %', 'Trimmed, %', 'Masks†', 'Plain†, %', 'Trimmed†, %'],
    ['Odd scenes → even', ...(await cellsOf(odd, even))],
    ['Even scenes → odd', ...(await cellsOf(even, odd))],
    ['`train` → `val`', ...(await cellsOf(train, val))],
  ]);
}
