import {
  defineStage,
  joinColumns,
  regionsFromMembers,
  type DenseFeatures,
  type LabelMap,
  type MaskedFeatures,
  type Matrix,
  type RegionSet,
} from '@depthcut/core/internal';
import {
  allocateLaneMatrices,
  LANES,
  logCholesky,
  matrixLogarithm,
  roundUp,
  takeMatrix,
  triangleSize,
  withArena,
  type Arena,
} from '@depthcut/kernels/internal';
import * as z from 'zod';
import { kernels } from './kernels';
import { denseMoments, maskedMoments, type Moments } from './moments';

const schema = z.strictObject({
  pooling: z
    .enum(['average', 'max'])
    .default('average')
    .describe('How the outer products are joined. Maxima have no logarithm or factor, so `max` skips `normalization`.'),
  normalization: z
    .enum(['cholesky', 'logarithm', 'none'])
    .default('cholesky')
    .describe('The Cholesky factor with a log diagonal, the matrix logarithm as in the paper, or the plain moments.'),
  ridge: z.number().min(1e-8).max(10).default(0.013).describe('Added to the diagonal before `normalization`.'),
  constant: z.boolean().default(true).describe('Put a 1 before each vector, so that the moments hold the mean too.'),
  unitLength: z.boolean().default(false).describe("Scale each region's vector to length 1, before `power`."),
  power: z
    .number()
    .min(0.05)
    .max(1)
    .default(1)
    .describe('Each value v becomes sign(v)·|v|^power. The paper uses 0.75.'),
  ground: z
    .boolean()
    .default(false)
    .describe(
      'Also pool a dense descriptor over the rest of the frame, which doubles the length. A masked one has no rest.',
    ),
  memory: z
    .number()
    .positive()
    .max(1024)
    .default(64)
    .describe("Megabytes for the superpixels' moments. More than that are pooled in strips, with the same result."),
});

export type SecondOrderOptions = z.output<typeof schema>;

function normalise(arena: Arena, { size, tiled, counts }: Moments, options: SecondOrderOptions): Matrix {
  const averaged = options.pooling === 'average';
  const length = triangleSize(size);
  const stride = roundUp(length, LANES);
  const paddedRows = roundUp(tiled.rows, LANES);
  const result = arena.allocate(paddedRows * stride);
  const divisors = arena.zeros(paddedRows);
  arena.write(divisors, averaged ? counts : counts.map(() => 1));
  const lanes = allocateLaneMatrices(arena, size);

  for (let region = 0; region < tiled.rows; region += LANES) {
    const moments = tiled.address + 4 * region * tiled.columns;
    kernels().loadLanes(moments, tiled.columns, size, divisors + 4 * region, options.constant, lanes.address);
    if (averaged && options.normalization === 'cholesky') logCholesky(lanes, options.ridge);
    if (averaged && options.normalization === 'logarithm') matrixLogarithm(lanes, options.ridge);
    if (options.unitLength) kernels().normaliseLanes(lanes.address, length);
    if (options.power !== 1) kernels().raiseLanes(lanes.address, length, options.power);
    kernels().storeLanes(lanes.address, length, result + 4 * region * stride, stride);
  }
  return takeMatrix(arena, { address: result, rows: tiled.rows, columns: stride }, length);
}

/**
 * Second-order pooling (Carreira, Caseiro, Batista and Sminchisescu 2012): for each region, the lower triangle, row by
 * row, of the normalised mean or maximum of its vectors' outer products. The result is always finite.
 */
export function poolSecondOrder(
  input: DenseFeatures | MaskedFeatures,
  superpixels: LabelMap,
  regions: RegionSet,
  settings: Partial<SecondOrderOptions> = {},
): Matrix {
  const options = schema.parse(settings);
  if ('describe' in input) {
    return withArena((arena) => normalise(arena, maskedMoments(arena, input, regions.count, options), options));
  }
  const pool = (chosen: RegionSet): Matrix =>
    withArena((arena) => normalise(arena, denseMoments(arena, input, superpixels, chosen, options), options));
  return options.ground ? joinColumns([pool(regions), pool(complementsOf(regions))]) : pool(regions);
}

function complementsOf(regions: RegionSet): RegionSet {
  const { superpixelCount, words, bits } = regions;
  const all = regionsFromMembers([new Uint8Array(superpixelCount).keys()], superpixelCount).bits;
  return { ...regions, bits: bits.map((word, at) => all[at % words] & ~word) };
}

export const o2p = defineStage({
  kind: 'pooler',
  id: 'o2p',
  version: 1,
  description: "Second-order pooling: the normalised mean or maximum of the outer products of a region's vectors.",
  needs: ['superpixels', 'regions'],
  options: schema,
  create: (options) => (inputs) => poolSecondOrder(inputs.input, inputs.superpixels, inputs.regions, options),
});
