import type { Superpixels } from '@depthcut/core';
import { withArena } from './arena';
import { kernels } from './kernels';

/** For each plane of the view, its mean over each superpixel. */
export function superpixelMeans(
  planes: readonly Float32Array[],
  { count, labels, sizes }: Superpixels,
): Float32Array[] {
  const means = planes.map(() => new Float32Array(count));
  withArena((arena) => {
    const labelsAddress = arena.put(labels);
    for (let first = 0; first < planes.length; first += 4) {
      withArena(() => {
        const [a, b = a, c = a, d = a] = planes.slice(first, first + 4).map(arena.put);
        const address = arena.zeros(4 * count);
        kernels().sumFourPlanes(a, b, c, d, labelsAddress, labels.length, address);
        const sums = arena.view(Float32Array, address, 4 * count);
        means.slice(first, first + 4).forEach((mean, lane) => {
          for (let own = 0; own < count; own++) mean[own] = sums[4 * own + lane] / sizes[own];
        });
      });
    }
  });
  return means;
}
