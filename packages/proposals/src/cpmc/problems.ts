// The problem families of Carreira and Sminchisescu's CPMC. Costs are per view pixel, where parting two alike costs 1.
import { SIDE } from '../layout';
import { coarsen } from '../merging/coarsen';
import { buildMergeTree } from '../merging/merge-tree';
import { colorLikeness } from './color-model';
import type { CpmcOptions } from './options';
import type { CutProblem } from './parametric-cut';
import {
  contact,
  gridPoints,
  inSquare,
  superpixelAt,
  superpixelsWhere,
  touching,
  type Point,
  type SeedScene,
} from './seeds';

/** A problem's costs, and the signs of λ that it is solved for: a positive λ is a cost of area, a negative one a reward. */
interface Figure {
  readonly costs: Float32Array;
  readonly sweep: 'positive' | 'negative' | 'both';
}

type Family = (scene: SeedScene, options: CpmcOptions) => Generator<Figure>;

const { left, top, right, bottom } = SIDE;
const ALL_SIDES = [left, top, right, bottom];
const BORDER_SETS = [ALL_SIDES, [left, top, right], [top, bottom], [left, right], [bottom], [top]];

/** As shares of the view's longer side. */
const GRID_SEED_SIDE = 0.06;
const WINDOW_SEED_SIDE = 0.01;

/** A colour seed is one of this many regions of a merge tree that keeps sizes even. */
const COLOR_SEED_REGIONS = 150;
const COLOR_SEED_SIZE_POWER = 0.5;

function withSeed(costs: Float32Array, seed: readonly number[]): Float32Array {
  for (const member of seed) costs[member] = -Infinity;
  return costs;
}

/** Adds what it costs to cut along the view's border, which rises with the distance from the seed. */
function withSoftBorder(
  costs: Float32Array,
  { layout }: SeedScene,
  border: readonly number[],
  [x, y]: Point,
): Float32Array {
  const distances = border.map((member) => Math.hypot(layout.x[member] - x, layout.y[member] - y));
  const farthest = distances.reduce((most, distance) => Math.max(most, distance), 1);
  border.forEach(
    (member, index) => (costs[member] += (contact(layout, member, ALL_SIDES) * distances[index]) / farthest),
  );
  return costs;
}

const gridFamily: Family = function* (scene, { gridSeeds }) {
  if (gridSeeds === 0) return;
  const { count } = scene.superpixels;
  const border = touching(scene, ALL_SIDES);
  for (const point of gridPoints(scene.superpixels, gridSeeds)) {
    yield { costs: withSeed(new Float32Array(count), inSquare(scene, point, GRID_SEED_SIDE)), sweep: 'positive' };
    const costs = withSoftBorder(new Float32Array(count), scene, border, point);
    yield { costs: withSeed(costs, inSquare(scene, point, GRID_SEED_SIDE / 2)), sweep: 'both' };
  }
};

const colorFamily: Family = function* (scene, { colorSeeds, colorWeight }) {
  if (colorSeeds === 0) return;
  const { superpixels, strength } = scene;
  const rewardsFor = (members: readonly number[]): Float32Array => {
    const likeness = colorLikeness(scene.colors(), members);
    return new Float32Array(superpixels.count).map((_, own) => colorWeight * superpixels.sizes[own] * likeness(own));
  };
  const tree = buildMergeTree(superpixels, strength, COLOR_SEED_SIZE_POWER);
  const { regionOfLeaf } = coarsen(superpixels, strength, tree, COLOR_SEED_REGIONS);
  const border = touching(scene, ALL_SIDES);
  const asBackground = rewardsFor(border);
  for (const point of gridPoints(superpixels, colorSeeds)) {
    const region = regionOfLeaf[superpixelAt(superpixels, point)];
    const seed = superpixelsWhere(superpixels, (own) => regionOfLeaf[own] === region);
    const seedCosts = rewardsFor(seed).map((reward) => -reward);
    const costs = withSeed(seedCosts, seed);
    yield { costs, sweep: 'positive' };
    const againstBorder = costs.map((cost, own) => cost + asBackground[own]);
    yield { costs: withSoftBorder(againstBorder, scene, border, point), sweep: 'both' };
  }
};

const windowFamily: Family = function* (scene, { windows, colorWeight }) {
  const { count, sizes } = scene.superpixels;
  for (const { side, perSide, seeded } of windows) {
    for (const point of gridPoints(scene.superpixels, perSide)) {
      const costs = new Float32Array(count).fill(Infinity);
      const seed = seeded ? inSquare(scene, point, WINDOW_SEED_SIDE) : [];
      const likeness = seeded ? colorLikeness(scene.colors(), seed) : () => 0;
      for (const own of inSquare(scene, point, side)) costs[own] = -colorWeight * sizes[own] * likeness(own);
      yield { costs: withSeed(costs, seed), sweep: seeded ? 'both' : 'negative' };
    }
  }
};

const borderFamily: Family = function* (scene, { borders }) {
  for (const sides of borders ? BORDER_SETS : []) {
    const costs = new Float32Array(scene.superpixels.count);
    for (const own of touching(scene, sides)) costs[own] = Infinity;
    yield { costs, sweep: 'negative' };
  }
};

export function* cutProblems(scene: SeedScene, options: CpmcOptions): Generator<CutProblem> {
  const { steps } = options;
  const [least, greatest] = options.lambdas.toSorted((a, b) => a - b);
  const positive = new Float32Array(steps).map((_, step) => greatest * (least / greatest) ** (step / (steps - 1)));
  const negative = positive.map((lambda) => -lambda).reverse();
  const sweeps = { positive, negative, both: Float32Array.of(...positive, 0, ...negative) };
  const slopes = Float32Array.from(scene.superpixels.sizes);
  for (const family of [gridFamily, colorFamily, windowFamily, borderFamily]) {
    for (const { costs, sweep } of family(scene, options)) yield { costs, slopes, lambdas: sweeps[sweep] };
  }
}
