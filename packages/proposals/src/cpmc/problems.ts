// The seed families of Carreira and Sminchisescu's CPMC. Costs are per view pixel, where parting two alike costs 1.
import type { Superpixels } from '@depthcut/core';
import { coarsen } from '../merging/coarsen';
import { buildMergeTree } from '../merging/merge-tree';
import { SIDE, type Layout } from '../layout';
import { colorLikeness, type Colors } from './color-model';
import type { CpmcOptions } from './options';
import type { CutProblem } from './parametric-cut';

export interface SeedScene {
  readonly superpixels: Superpixels;
  readonly strength: Float32Array;
  readonly layout: Layout;
  readonly colors: Colors;
}

type Point = readonly [x: number, y: number];

export const TUNE = {
  lmin: 0.001,
  lmax: 0.15,
  color: 0.1,
  gridSeed: 0.06,
  windowSeed: 0.02,
  colorRegions: 150,
  growth: 1.05,
  sizePref: 0,
  shortlist: 3,
};

const BORDER_SETS = [
  [SIDE.left, SIDE.top, SIDE.right, SIDE.bottom],
  [SIDE.left, SIDE.top, SIDE.right],
  [SIDE.top, SIDE.bottom],
  [SIDE.left, SIDE.right],
  [SIDE.bottom],
  [SIDE.top],
];

/** The centres of `perSide`² cells that tile the view. */
function gridPoints({ width, height }: Superpixels, perSide: number): Point[] {
  return Array.from({ length: perSide ** 2 }, (_, cell) => [
    (((cell % perSide) + 0.5) * width) / perSide,
    ((Math.floor(cell / perSide) + 0.5) * height) / perSide,
  ]);
}

function superpixelAt({ width, labels }: Superpixels, [x, y]: Point): number {
  return labels[Math.floor(y) * width + Math.floor(x)];
}

/** The superpixels centred in a square, and always the one under its centre. `side` is a share of the view's longer side. */
function inSquare({ superpixels, layout }: SeedScene, centre: Point, side: number): number[] {
  const reach = (side * Math.max(superpixels.width, superpixels.height)) / 2;
  const [x, y] = centre;
  const middle = superpixelAt(superpixels, centre);
  const members = [];
  for (let own = 0; own < superpixels.count; own++) {
    if (own === middle || (Math.abs(layout.y[own] - y) <= reach && Math.abs(layout.x[own] - x) <= reach))
      members.push(own);
  }
  return members;
}

function withSeed(costs: Float32Array, seed: readonly number[]): Float32Array {
  for (const member of seed) costs[member] = -Infinity;
  return costs;
}

/** Adds to the costs what it takes to cut along the view's border, which rises with the distance from the seed. */
function withSoftBorder(
  costs: Float32Array,
  { layout }: SeedScene,
  border: readonly number[],
  [x, y]: Point,
): Float32Array {
  const distances = border.map((member) => Math.hypot(layout.x[member] - x, layout.y[member] - y));
  const farthest = distances.reduce((most, distance) => Math.max(most, distance), 1);
  border.forEach((member, index) => {
    const contact = layout.contacts.subarray(4 * member, 4 * member + 4).reduce((sum, pixels) => sum + pixels);
    costs[member] += (contact * distances[index]) / farthest;
  });
  return costs;
}

export function* cutProblems(scene: SeedScene, options: CpmcOptions): Generator<CutProblem> {
  const { superpixels, layout, colors } = scene;
  const { count, sizes } = superpixels;
  const slopes = Float32Array.from(sizes);
  const penalties = Float32Array.from(
    { length: options.steps },
    (_, step) => TUNE.lmax * (TUNE.lmin / TUNE.lmax) ** (step / (options.steps - 1)),
  );
  const rewards = penalties.map((lambda) => -lambda).reverse();
  const both = Float32Array.of(...penalties, 0, ...rewards);
  const all = Array.from({ length: count }, (_, own) => own);
  const touching = (sides: readonly number[]): number[] =>
    all.filter((own) => sides.some((side) => layout.contacts[4 * own + side] > 0));
  const border = touching(BORDER_SETS[0]);

  for (const point of gridPoints(superpixels, options.gridSeeds)) {
    yield {
      costs: withSeed(new Float32Array(count), inSquare(scene, point, TUNE.gridSeed)),
      slopes,
      lambdas: penalties,
    };
    const costs = withSoftBorder(new Float32Array(count), scene, border, point);
    yield { costs: withSeed(costs, inSquare(scene, point, TUNE.gridSeed / 2)), slopes, lambdas: both };
  }

  if (options.colorSeeds > 0) {
    const tree = buildMergeTree(superpixels, scene.strength, 0.5);
    const { regionOfLeaf } = coarsen(superpixels, scene.strength, tree, TUNE.colorRegions);
    const likeBorder = Float32Array.from(all, colorLikeness(colors, border));
    for (const point of gridPoints(superpixels, options.colorSeeds)) {
      const region = regionOfLeaf[superpixelAt(superpixels, point)];
      const seed = all.filter((own) => regionOfLeaf[own] === region);
      const likeSeed = colorLikeness(colors, seed);
      const costs = withSeed(
        slopes.map((size, own) => -TUNE.color * size * likeSeed(own)),
        seed,
      );
      yield { costs, slopes, lambdas: penalties };
      const againstBorder = costs.map((cost, own) => cost + TUNE.color * sizes[own] * likeBorder[own]);
      yield { costs: withSoftBorder(againstBorder, scene, border, point), slopes, lambdas: both };
    }
  }

  for (const { side, perSide, seeded } of options.windows) {
    for (const point of gridPoints(superpixels, perSide)) {
      const costs = new Float32Array(count).fill(Infinity);
      const seed = seeded ? inSquare(scene, point, TUNE.windowSeed) : [];
      const likeSeed = seeded ? colorLikeness(colors, seed) : () => 0;
      for (const own of inSquare(scene, point, side)) costs[own] = -TUNE.color * sizes[own] * likeSeed(own);
      yield { costs: withSeed(costs, seed), slopes, lambdas: seeded ? both : rewards };
    }
  }

  for (const sides of options.borders ? BORDER_SETS : []) {
    const costs = new Float32Array(count);
    for (const own of touching(sides)) costs[own] = Infinity;
    yield { costs, slopes, lambdas: rewards };
  }
}
