import type { Boundaries, Planes3, Superpixels } from '@depthcut/core/internal';
import * as z from 'zod';
import { findContours, thinContours, type Contours } from './contours';

export const gbOptions = z.strictObject({
  radius: z
    .number()
    .min(0.001)
    .max(0.05)
    .default(0.008)
    .describe("The window's radius, as a share of the view's diagonal."),
  colorStep: z.number().positive().max(1000).default(15).describe('The step in Lab that has strength 0.5.'),
  depthStep: z.number().positive().max(10).default(0.05).describe('The step in ln z that has strength 0.5.'),
  useDepth: z.boolean().default(true).describe('Whether depth, where the frame has it, gives boundaries too.'),
  thin: z
    .boolean()
    .default(false)
    .describe('Whether edges read the thinned map. It suits cuts between pixels; superpixels miss it too easily.'),
});

export type GbOptions = z.output<typeof gbOptions>;

const CHROMA_GAIN = 1.9;

/** Brings strengths into 0 to 1 the same way in every frame, whatever its strongest edge. */
function saturate(contours: Contours, half: number): Contours {
  return { ...contours, strength: contours.strength.map((step) => step / (step + half)) };
}

function strongest(maps: readonly Float32Array[]): Float32Array {
  return maps.reduce((most, map) => most.map((value, pixel) => Math.max(value, map[pixel])));
}

/** Per edge, the mean over its pairs of pixels of the greater value. */
function alongEdges(values: Float32Array, { edges, crossings }: Superpixels): Float32Array {
  const totals = new Float64Array(edges.count);
  for (let crossing = 0; crossing < crossings.count; crossing++) {
    totals[crossings.edge[crossing]] += Math.max(values[crossings.from[crossing]], values[crossings.to[crossing]]);
  }
  return new Float32Array(edges.count).map((_, edge) => totals[edge] / edges.length[edge]);
}

/** Gb on colour and on depth (in metres), and the greater of the two: the B of CPMC-3D's pairwise term. */
export function gbBoundaries(
  superpixels: Superpixels,
  lab: Planes3,
  depth: Float32Array | undefined,
  options: GbOptions,
): Boundaries {
  const { width, height } = superpixels;
  const radius = Math.max(1, options.radius * Math.hypot(width, height));
  const [lightness, ...chroma] = lab;
  const colorLayers = [lightness, ...chroma.map((plane) => plane.map((value) => value * CHROMA_GAIN))];
  const maps = [saturate(findContours(colorLayers, superpixels, radius), options.colorStep)];
  if (depth && options.useDepth) {
    maps.push(saturate(findContours([depth.map(Math.log)], superpixels, radius), options.depthStep));
  }
  const thinned = strongest(maps.map(thinContours));
  const read = options.thin ? thinned : strongest(maps.map(({ strength }) => strength));
  return { strength: alongEdges(read, superpixels), pixels: { width, height, values: thinned } };
}
