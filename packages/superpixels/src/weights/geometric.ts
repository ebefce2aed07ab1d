import type { EdgeWeight, Frame, Normals, Planes3, View } from '@depthcut/core/internal';
import { backProject, planeToFrame } from '@depthcut/geometry';
import * as z from 'zod';
import { kernels } from '../kernels';
import { pairwise } from './pairwise';
import { depthBlurOption, smoothDepth } from './smooth-depth';

export const geometricOptions = z.strictObject({
  curvature: z
    .number()
    .min(0)
    .max(1000)
    .default(20)
    .describe('The weight of the turn of the normal, in radians from pixel to pixel.'),
  convex: z
    .number()
    .min(0)
    .max(1)
    .default(0.8)
    .describe('The share of it that a convex turn has, as on the corner of one object.'),
  offset: z
    .number()
    .min(0)
    .max(100_000)
    .default(500)
    .describe("The weight of a point's distance from its neighbour's tangent plane, over its depth."),
  stepCost: z
    .number()
    .min(0)
    .max(255)
    .default(0.5)
    .describe('The colour distance that a step or crease has between equal colours.'),
  depthBlur: depthBlurOption,
});

/** Makes one `k` give about as many segments as with the other weights. */
const GAIN = 10;

function normalsOnFrame(normals: Planes3, view: View, frame: Frame): Planes3 {
  let [x, y] = normals;
  for (let turn = 0; turn < (view.turns ?? 0); turn++) [x, y] = [y, x.map((value) => -value)];
  const enlarge = (values: Float32Array): Float32Array =>
    planeToFrame({ width: view.width, height: view.height, values }, view, frame).values;
  return [enlarge(x), enlarge(y), enlarge(normals[2])];
}

/**
 * Colour distance, amplified by concave curvature and by steps off the tangent plane. Its logarithm is taken, so that
 * strong texture does not use up the segments that faint outlines need.
 */
export function geometricWeight(
  { frame, view, normals }: { frame: Frame; view: View; normals?: Normals },
  options = geometricOptions.parse({}),
): EdgeWeight {
  const { curvature, convex, offset, stepCost, depthBlur } = options;
  const points = backProject(smoothDepth(frame, depthBlur), frame.camera);
  // With no depth the points are all zeros, and serve as the normals too.
  const planes = [...points, ...(normals ? normalsOnFrame(normals.fine, view, frame) : points)];
  return pairwise(planes, (run, stride) =>
    kernels().weighGeometric(...run, stride, curvature, convex, offset, stepCost, GAIN),
  );
}
