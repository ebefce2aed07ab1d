import { defineStage, DERIVATION, type LabelMap, type Plane, type Superpixels } from '@depthcut/core/internal';
import { planeToFrame } from '@depthcut/geometry';

/** Draws each edge's strength one pixel wide, on the pixels left of or above it. */
export function drawEdges({ adjacency }: Superpixels, strength: Float32Array, outlines: LabelMap): Plane {
  const { offsets, neighbour, edge } = adjacency;
  // Superpixels that touch only at the frame's size have no edge.
  const strengthBetween = (first: number, second: number): number => {
    if (offsets[first + 1] - offsets[first] > offsets[second + 1] - offsets[second])
      return strengthBetween(second, first);
    for (let slot = offsets[first]; slot < offsets[first + 1]; slot++) {
      if (neighbour[slot] === second) return strength[edge[slot]];
    }
    return 0;
  };

  const { width, height, labels } = outlines;
  const values = new Float32Array(width * height);
  for (let y = 0, pixel = 0; y < height; y++) {
    for (let x = 0; x < width; x++, pixel++) {
      const own = labels[pixel];
      if (x + 1 < width && labels[pixel + 1] !== own) values[pixel] = strengthBetween(own, labels[pixel + 1]);
      if (y + 1 < height && labels[pixel + width] !== own) {
        values[pixel] = Math.max(values[pixel], strengthBetween(own, labels[pixel + width]));
      }
    }
  }
  return { width, height, values };
}

export const boundaryMap = defineStage({
  ...DERIVATION,
  id: 'boundary-map',
  description: "Boundary strength at the frame's size.",
  needs: ['boundaries', 'superpixels', 'outlines', 'view'],
  gives: 'boundaryMap',
  create:
    () =>
    ({ boundaries, superpixels, outlines, view }) =>
      boundaries.pixels
        ? planeToFrame(boundaries.pixels, view, outlines)
        : drawEdges(superpixels, boundaries.strength, outlines),
});
