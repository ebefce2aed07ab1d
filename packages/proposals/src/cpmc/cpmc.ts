import type { Planes3, RegionSet, Superpixels } from '@depthcut/core/internal';
import { superpixelMeans } from '@depthcut/kernels';
import { layoutOf } from '../layout';
import type { Colors } from './color-model';
import { Components } from './components';
import type { CpmcOptions } from './options';
import { createFlowGraph, parametricCuts } from './parametric-cut';
import { cutProblems } from './problems';
import { keepBest, toCandidate, type Candidate } from './rejection';

/** Constrained parametric min-cuts on the superpixel graph: connected regions, best cut first. */
export function cpmcRegions(
  superpixels: Superpixels,
  strength: Float32Array,
  rgb: Planes3,
  options: CpmcOptions,
): RegionSet {
  const { sigma, floor, maxCutRatio } = options;
  const { length } = superpixels.edges;
  const capacities = strength.map((boundary, edge) => length[edge] * (Math.exp(-boundary / sigma ** 2) + floor));
  const graph = createFlowGraph(superpixels.adjacency, capacities);
  const layout = layoutOf(superpixels);
  let colors: Colors | undefined;
  const scene = { superpixels, strength, layout, colors: () => (colors ??= superpixelMeans(rgb, superpixels)) };

  const minArea = options.minArea * superpixels.labels.length;
  const parts = new Components(superpixels, graph);
  const candidates = new Map<number, Candidate>();
  const consider = (root: number): void => {
    if (parts.areas[root] < minArea || parts.cutRatio(root) > maxCutRatio) return;
    const fingerprint = parts.fingerprints[root];
    if (!candidates.has(fingerprint)) candidates.set(fingerprint, toCandidate(parts, root, layout));
  };
  for (const problem of cutProblems(scene, options)) parts.sweep(parametricCuts(graph, problem), consider);
  return keepBest([...candidates.values()], superpixels.sizes, options);
}
