import {
  addToRegion,
  createRegionSet,
  selectRegions,
  type Planes3,
  type RegionSet,
  type Superpixels,
} from '@depthcut/core';
import { superpixelMeans } from '@depthcut/kernels';
import { measureLayout, type Layout } from '../layout';
import { overlapGraph, type PlacedRegions } from '../overlap-graph';
import { componentFinder } from './components';
import type { CpmcOptions } from './options';
import { createFlowGraph, parametricCuts } from './parametric-cut';
import { cutProblems, TUNE } from './problems';

interface Candidate {
  readonly area: number;
  readonly cutRatio: number;
  readonly members: Int32Array;
}

function placeCandidates(candidates: readonly Candidate[], layout: Layout): PlacedRegions {
  const regions = createRegionSet(candidates.length, layout.x.length);
  const boxes = new Float32Array(4 * candidates.length).fill(-Infinity);
  candidates.forEach(({ members }, region) => {
    for (let index = 0; index < members.length; index++) {
      addToRegion(regions, region, members[index]);
      for (let side = 0; side < 4; side++) {
        const reach = layout.boxes[4 * members[index] + side];
        if (reach > boxes[4 * region + side]) boxes[4 * region + side] = reach;
      }
    }
  });
  return { regions, boxes, areas: Float32Array.from(candidates, ({ area }) => area) };
}

/** Goes through the regions in order, and keeps those that repeat none kept before. */
function dropRepeats(placed: PlacedRegions, sizes: Int32Array, { maxOverlap, maxRegions }: CpmcOptions): RegionSet {
  const all = new Int32Array(placed.regions.count).map((_, region) => region);
  const { offsets, others } = overlapGraph(placed, all, sizes, maxOverlap);
  const repeats = new Uint8Array(all.length);
  const kept: number[] = [];
  for (let region = 0; region < all.length && kept.length < maxRegions; region++) {
    if (repeats[region]) continue;
    kept.push(region);
    for (let pair = offsets[region]; pair < offsets[region + 1]; pair++) repeats[others[pair]] = 1;
  }
  return selectRegions(placed.regions, kept);
}

/** Constrained parametric min-cuts on the superpixel graph, lowest cut ratio first. */
export function cpmcRegions(
  superpixels: Superpixels,
  strength: Float32Array,
  rgb: Planes3,
  options: CpmcOptions,
): RegionSet {
  const { sigma, floor, maxCutRatio } = options;
  const capacities = strength.map(
    (boundary, edge) => superpixels.edges.length[edge] * (Math.exp(-boundary / sigma ** 2) + floor),
  );
  const graph = createFlowGraph(superpixels.adjacency, capacities);
  const layout = measureLayout(superpixels);
  const colors = superpixelMeans(rgb, superpixels);
  const findComponents = componentFinder(superpixels, graph, TUNE.growth);
  const minArea = options.minArea * superpixels.labels.length;

  // Many problems find the very same region, which its area and cut ratio give away.
  const candidates = new Map<string, Candidate>();
  for (const problem of cutProblems({ superpixels, strength, layout, colors }, options)) {
    findComponents(parametricCuts(graph, problem), ({ area, cutRatio, members }) => {
      if (area < minArea || cutRatio > maxCutRatio) return;
      const key = `${area} ${Math.round(cutRatio * 1e7)}`;
      if (!candidates.has(key))
        candidates.set(key, { area, cutRatio: cutRatio * area ** TUNE.sizePref, members: members() });
    });
  }
  const shortlist = [...candidates.values()]
    .sort((a, b) => a.cutRatio - b.cutRatio)
    .slice(0, TUNE.shortlist * options.maxRegions);
  return dropRepeats(placeCandidates(shortlist, layout), superpixels.sizes, options);
}
