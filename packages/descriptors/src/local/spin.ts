import {
  createMatrix,
  defineStage,
  type DenseFeatures,
  type MaskedFeatures,
  type Products,
  type Superpixels,
} from '@depthcut/core/internal';
import * as z from 'zod';
import { sampleGrid } from '../sample-grid';
import { ADDED_COLUMNS, wholeView } from './enrich';
import { regionMasks, type RegionMask } from './region-masks';
import { createSpinner, spinOptions, type SpinScene } from './spin-images';

const denseSchema = spinOptions.extend({
  step: z.int().min(1).max(32).default(4).describe('View pixels between samples.'),
});

const maskedSchema = spinOptions.extend({
  samples: z.int().min(1).max(4096).default(32).describe('About this many places in each region, on a grid.'),
});

export function describeSpin(scene: SpinScene, settings: z.input<typeof denseSchema> = {}): DenseFeatures {
  const options = denseSchema.parse(settings);
  const pixels = sampleGrid(scene.view, options.step, options.step >> 1).pixels;
  return createSpinner(scene, options)(pixels, wholeView(scene.view), Float32Array.of(1));
}

/** The region's pixels on a grid that gives about `wanted`. The grid is refined if it misses a thin region. */
function spreadSamples({ width, labels }: Superpixels, { box, inside, area }: RegionMask, wanted: number): Int32Array {
  const pixels: number[] = [];
  for (let step = Math.max(1, Math.sqrt(area / wanted)); pixels.length === 0; step = Math.max(1, step / 2)) {
    for (let y = Math.min(step, box.height) / 2; y < box.height; y += step) {
      for (let x = Math.min(step, box.width) / 2; x < box.width; x += step) {
        const pixel = (box.top + Math.floor(y)) * width + box.left + Math.floor(x);
        if (inside[labels[pixel]] > 0) pixels.push(pixel);
      }
    }
  }
  return Int32Array.from(pixels);
}

export function describeMaskedSpin(
  scene: SpinScene & Pick<Products, 'superpixels' | 'regions'>,
  settings: z.input<typeof maskedSchema> = {},
): MaskedFeatures {
  const options = maskedSchema.parse(settings);
  const { superpixels } = scene;
  const spinAt = createSpinner(scene, options, superpixels.labels);
  const maskOf = regionMasks(superpixels, scene.regions);
  const columns = options.bins ** 2 + ADDED_COLUMNS;
  return {
    columns,
    describe(region) {
      const mask = maskOf(region);
      if (!mask) return createMatrix(0, columns);
      return spinAt(spreadSamples(superpixels, mask, options.samples), mask.box, mask.inside).vectors;
    },
  };
}

export const spin = defineStage({
  kind: 'descriptor',
  id: 'spin',
  version: 1,
  description: 'Spin images of the points round each sample, at several radii, with colour and location added.',
  form: 'dense',
  needs: ['view', 'points', 'normals'],
  options: denseSchema,
  create: (options) => (inputs) => describeSpin(inputs, options),
});

export const maskedSpin = defineStage({
  kind: 'descriptor',
  id: 'masked-spin',
  version: 1,
  description: "Spin images of the region's own points alone, with colour and location added.",
  form: 'masked',
  needs: ['view', 'points', 'normals', 'superpixels', 'regions'],
  options: maskedSchema,
  create: (options) => (inputs) => describeMaskedSpin(inputs, options),
});
