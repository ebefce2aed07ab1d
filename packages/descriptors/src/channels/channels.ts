import { defineStage, type DenseFeatures } from '@depthcut/core/internal';
import { roundUp, takeMatrix, withArena, type Arena } from '@depthcut/kernels/internal';
import * as z from 'zod';
import { kernels } from '../kernels';
import { halfSize, Layer } from '../layer';
import { sampleGrid } from '../sample-grid';
import { CHANNEL_NEEDS, SAMPLE_STEP, type ChannelScene, type Sampled } from './channel';
import { colorChannels } from './color';
import { orientationChannels } from './orientation';
import { placeChannels } from './place';
import { shapeChannels } from './shape';
import { textureChannels } from './texture';

const GROUPS = [colorChannels, placeChannels, orientationChannels, textureChannels, shapeChannels];

/** The columns of `channels`, in order. */
export const CHANNEL_NAMES: readonly string[] = GROUPS.flatMap(({ scales }) => scales.map(([name]) => name));

/** Standardised values are held within this many deviations, so that an odd scene cannot swamp a region's moments. */
const LIMIT = 6;

function sampleScene(arena: Arena, scene: ChannelScene): Sampled {
  const { view } = scene;
  const shrinkBy =
    (kernel: 'decimate' | 'halve') =>
    (plane: Float32Array): Layer => {
      const sampled = new Layer(arena, halfSize(view));
      withArena(() => kernels()[kernel](arena.put(plane), view.width, view.height, sampled.address));
      return sampled;
    };
  // Geometry is picked, since a mean across a step in depth lies on neither surface. Colour is averaged against noise.
  const sample = shrinkBy('decimate');
  return {
    scene,
    sample,
    lab: view.lab.map(shrinkBy('halve')),
    z: sample(scene.depth.z),
    fineNormals: scene.normals.fine.map(sample),
    coarseNormals: scene.normals.coarse.map(sample),
  };
}

/** Colour, place, orientation, texture and shape at every second view pixel, row by row, each of about unit spread. */
export function computeChannels(scene: ChannelScene): DenseFeatures {
  const { pixels, grid } = sampleGrid(scene.view, SAMPLE_STEP);
  const rows = pixels.length;
  const columns = CHANNEL_NAMES.length;
  return withArena((arena) => {
    // An odd number of cache lines, so that the planes do not compete for the same cache sets.
    const stride = roundUp(rows, 32) + 16;
    const planes = arena.allocate(columns * stride);
    const sampled = sampleScene(arena, scene);
    let column = 0;
    for (const group of GROUPS) {
      withArena(() => {
        group.compute(sampled).forEach((layer, index) => {
          const [, centre, spread] = group.scales[index];
          const plane = planes + 4 * stride * column++;
          kernels().affine(layer.address, 1 / spread, -centre / spread, -LIMIT, LIMIT, plane, rows);
        });
      });
    }
    const address = arena.allocate(rows * columns);
    kernels().interleave(planes, stride, rows, columns, address);
    return { vectors: takeMatrix(arena, { address, rows, columns }), pixels, grid };
  });
}

export const channels = defineStage({
  kind: 'descriptor',
  id: 'channels',
  version: 1,
  description: `${CHANNEL_NAMES.length} channels of colour, place, orientation, texture and shape.`,
  form: 'dense',
  needs: CHANNEL_NEEDS,
  gives: 'channels',
  options: z.strictObject({}),
  create: () => computeChannels,
});
