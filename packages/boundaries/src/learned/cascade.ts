// After Ren and Shakhnarovich, "Image segmentation by cascaded region agglomeration" (2013): the surest neighbours are
// merged, and the borders that are left are judged anew, now between larger regions.
import { buildMergeTree, coarsen, predictTrees, type BoostedTrees, type CoarseGraph } from '@depthcut/learn';
import { borderFeatures } from './border-features';
import { coarsenBorders, type Borders } from './borders';

/** The borders at one step of the cascade, and their strength so far; the first step has none. */
export interface Level {
  readonly borders: Borders;
  readonly coarse?: CoarseGraph;
}

export const TUNE = { sizePower: 0.2, mix: 1, keep: 0.35, carry: 1 };

export function judgeLevel({ borders, coarse }: Level, trees: BoostedTrees): Float32Array {
  return predictTrees(trees, borderFeatures(borders, coarse?.strength));
}

export function nextLevel({ borders }: Level, strength: Float32Array): Required<Level> {
  const tree = buildMergeTree(borders.graph, strength, TUNE.sizePower);
  const coarse = coarsen(borders.graph, strength, tree, Math.floor((1 - TUNE.keep) * tree.costs.length));
  return { borders: coarsenBorders(borders, coarse), coarse };
}

function odds(chance: number): number {
  return (chance + 1e-4) / (1 - chance + 1e-4);
}

/** The chance, for each edge, that its two sides lie on different objects. */
export function runCascade(level: Level, [trees, ...later]: readonly BoostedTrees[]): Float32Array {
  const strength = judgeLevel(level, trees);
  if (later.length === 0) return strength;
  const next = nextLevel(level, strength);
  const revised = runCascade(next, later);
  for (let edge = 0; edge < strength.length; edge++) {
    const whole = next.coarse.edgeOfFineEdge[edge];
    if (whole < 0) continue;
    const before = odds(next.coarse.strength[whole]);
    const scaled = before * (odds(strength[edge]) / before) ** TUNE.carry * (odds(revised[whole]) / before) ** TUNE.mix;
    strength[edge] = scaled / (1 + scaled);
  }
  return strength;
}
