import type { Random } from '@depthcut/core/internal';

/** The order in which training meets `count` samples: each once in every pass, shuffled anew. */
export function shuffledPasses(count: number, passes: number, random: Random): number[] {
  return Array.from({ length: passes }, () => [...random.sample(count, count)]).flat();
}
