import { defineStage, DERIVATION } from '@depthcut/core/internal';
import * as z from 'zod';
import { graphOptions, segmentGraph } from './graph/segment-graph';
import { grid } from './grid';
import { outlinesOf, partitionOnView, segmentsOf } from './partition';
import { slic, slicOptions } from './slic';
import { buildSuperpixels } from './superpixel-graph';

export const superpixelStages = [
  defineStage({
    kind: 'superpixelizer',
    id: 'slic',
    version: 1,
    description: 'Compact superpixels by k-means on colour, depth and normals.',
    needs: ['view'],
    optional: ['depth', 'normals'],
    options: slicOptions,
    create:
      (options) =>
      ({ view, depth, normals }) =>
        slic({ ...view, z: depth?.z, normals: normals?.fine }, options),
  }),
  defineStage({
    kind: 'superpixelizer',
    id: 'graph',
    version: 1,
    description:
      "Felzenszwalb and Huttenlocher's graph segmentation at the frame's size, with a choice of edge weight.",
    needs: ['frame'],
    parts: { weight: { kind: 'edgeWeight', default: 'reverse-gaussian' } },
    options: graphOptions,
    create:
      (options) =>
      ({ frame, weight }) =>
        segmentGraph(frame, weight, options),
  }),
  defineStage({
    kind: 'superpixelizer',
    id: 'grid',
    version: 1,
    description: 'Square cells, whatever the picture shows.',
    needs: ['view'],
    options: z.strictObject({
      size: z
        .int()
        .min(1)
        .max(4096)
        .default(8)
        .describe('The side of a cell in view pixels. With 1, later stages work on pixels.'),
    }),
    create:
      ({ size }) =>
      ({ view }) =>
        grid(view, size),
  }),
  defineStage({
    ...DERIVATION,
    id: 'superpixels',
    gives: 'superpixels',
    description: "The partition on the view's grid, with its graph.",
    needs: ['partition', 'view', 'frame'],
    create: () => (inputs) => buildSuperpixels(partitionOnView(inputs)),
  }),
  defineStage({
    ...DERIVATION,
    id: 'outlines',
    gives: 'outlines',
    description: "The superpixels' ids at the frame's size, following its edges.",
    needs: ['superpixels', 'partition', 'view', 'frame'],
    create: () => outlinesOf,
  }),
  defineStage({
    ...DERIVATION,
    id: 'segments',
    gives: 'segments',
    description: "The partition at the frame's size, every segment connected.",
    needs: ['partition', 'view', 'frame'],
    create: () => segmentsOf,
  }),
  defineStage({
    ...DERIVATION,
    id: 'energy',
    gives: 'energy',
    description: "The partition's energy, if its superpixelizer has one.",
    needs: ['partition'],
    create:
      () =>
      ({ partition }) =>
        partition.energy ?? null,
  }),
];
