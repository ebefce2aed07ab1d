import type { DenseFeatures, LabelMap, RegionSet, Size } from '@depthcut/core/internal';
import { sumOverRegions } from '@depthcut/kernels';

export interface SampleGroups {
  /** The superpixel of each sample. */
  readonly groups: Int32Array;
  /** For patches, where a sample is the part of a cell in one superpixel: its vector's row, and its area in pixels. */
  readonly parts?: { readonly rows: Int32Array; readonly areas: Float32Array };
  /** The number of samples in each region, or for patches its area. */
  readonly regionCounts: Float32Array;
}

/** The pixels under a cell, along one axis: at least one, even where cells are smaller than pixels. */
function spanOf(cell: number, cells: number, length: number): [first: number, end: number] {
  const first = Math.min(Math.round((cell * length) / cells), length - 1);
  return [first, Math.max(first + 1, Math.round(((cell + 1) * length) / cells))];
}

/** Cuts each cell along the superpixels. The parts are in the order of their superpixels. */
function cutCells(grid: Size, { width, height, labels, count }: LabelMap): Omit<SampleGroups, 'regionCounts'> {
  const areasByCell = Array.from({ length: count }, () => new Map<number, number>());
  for (let cell = 0; cell < grid.width * grid.height; cell++) {
    const [left, right] = spanOf(cell % grid.width, grid.width, width);
    const [top, bottom] = spanOf(Math.floor(cell / grid.width), grid.height, height);
    for (let y = top; y < bottom; y++) {
      for (let x = left; x < right; x++) {
        const areas = areasByCell[labels[y * width + x]];
        areas.set(cell, (areas.get(cell) ?? 0) + 1);
      }
    }
  }
  return {
    groups: Int32Array.from(areasByCell.flatMap((areas, group) => Array<number>(areas.size).fill(group))),
    parts: {
      rows: Int32Array.from(areasByCell.flatMap((areas) => [...areas.keys()])),
      areas: Float32Array.from(areasByCell.flatMap((areas) => [...areas.values()])),
    },
  };
}

function groupPoints(pixels: Int32Array, { labels }: LabelMap): Omit<SampleGroups, 'regionCounts'> {
  const groups = new Int32Array(pixels.length);
  for (let sample = 0; sample < pixels.length; sample++) groups[sample] = labels[pixels[sample]];
  return { groups };
}

export function groupSamples(input: DenseFeatures, superpixels: LabelMap, regions: RegionSet): SampleGroups {
  const { pixels, grid, patches } = input;
  const { groups, parts } = patches && grid ? cutCells(grid, superpixels) : groupPoints(pixels, superpixels);
  const counts = new Float32Array(superpixels.count);
  for (let sample = 0; sample < groups.length; sample++) counts[groups[sample]] += parts ? parts.areas[sample] : 1;
  const regionCounts = sumOverRegions({ rows: counts.length, columns: 1, values: counts }, regions).values;
  return { groups, parts, regionCounts };
}
