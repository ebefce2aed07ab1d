import type { EdgeWeight, Frame } from '@depthcut/core/internal';
import { createDepth, createView, estimateNormals } from '@depthcut/geometry';
import {
  adaptiveGaussianWeight,
  euclideanWeight,
  geometricWeight,
  reverseGaussianOptions,
  reverseGaussianWeight,
  rgbWeight,
} from '@depthcut/superpixels/internal';

/** By the name in the tables. */
export type Weights = Record<string, (frame: Frame) => EdgeWeight>;

export const DEFAULT_WEIGHTS: Weights = {
  '`rgb`': () => rgbWeight,
  '`euclidean`': (frame) => euclideanWeight(frame),
  '`reverse-gaussian`': (frame) => reverseGaussianWeight(frame),
  '`adaptive-gaussian`': (frame) => adaptiveGaussianWeight(frame),
  '`geometric`'(frame) {
    const view = createView(frame);
    const normals = frame.depth && estimateNormals(createDepth(frame.depth, frame, view).z, view.camera);
    return geometricWeight({ frame, view, normals });
  },
};

export const PRINTED_WEIGHT: Weights = {
  '`reverse-gaussian`, `printed`': (frame) =>
    reverseGaussianWeight(frame, reverseGaussianOptions.parse({ printed: true })),
};

/** A hole as the paper reads it: a depth of nothing. The weights would take an exact 0 for missing. */
function withHolesAsDepth(frame: Frame): Frame {
  return { ...frame, depth: frame.depth?.map((z) => Math.max(z, 1e-6)) };
}

export const HOLE_BLIND_WEIGHTS: Weights = {
  '`euclidean`, holes read as depth 0': (frame) => euclideanWeight(withHolesAsDepth(frame)),
  '`reverse-gaussian`, holes read as depth 0': (frame) => reverseGaussianWeight(withHolesAsDepth(frame)),
};
