import { dot, length } from '../layer';
import { SAMPLE_STEP, type ChannelGroup } from './channel';

/** The blur in view pixels, and the relief in metres that counts as strong at that scale. */
const RELIEFS = [
  [2, 0.015],
  [5, 0.04],
  [12, 0.1],
  [30, 0.25],
];
const FAINT_BEND = 0.03;
/** A change in the normal's upward part, and in ln z, that counts as strong. */
const STRONG_BEND = 0.3;
const STRONG_STEP = 0.15;
/** Rows of samples above and below at which the surroundings are probed. */
const FACING_PROBES = [-16 / SAMPLE_STEP, 16 / SAMPLE_STEP];
const STEP_PROBES = [-14 / SAMPLE_STEP, 14 / SAMPLE_STEP];

export const shapeChannels: ChannelGroup = {
  scales: [
    ['fine bending', -0.89, 0.86],
    ['coarse bending', -1.4, 1],
    ['finest relief', 0, 0.59],
    ['fine relief', 0, 0.59],
    ['coarse relief', -0.063, 0.59],
    ['coarsest relief', -0.14, 0.59],
    ['facing up, change across', 0, 0.34],
    ['facing up, change down', 0, 0.44],
    ['facing up, above', 0.24, 0.47],
    ['facing up, below', 0.27, 0.48],
    ['depth step above', 0.12, 0.4],
    ['depth step below', -0.11, 0.4],
  ],
  compute({ scene, z, fineNormals, coarseNormals }) {
    const logDepth = z.log();
    // Inverse depth is linear over a plane, which therefore has no relief however it slants.
    const nearness = logDepth.exp(-1);
    const zSquared = z.square();
    const up = dot(coarseNormals, scene.room.axes[1]);
    return [
      ...[fineNormals, coarseNormals].map((normals) =>
        length(normals.flatMap((part) => part.differences())).log(FAINT_BEND),
      ),
      ...RELIEFS.map(([sigma, strong]) =>
        nearness
          .minus(nearness.blur(sigma / SAMPLE_STEP))
          .times(zSquared)
          .tanh(1 / strong),
      ),
      ...up.differences().map((change) => change.tanh(1 / STRONG_BEND)),
      ...FACING_PROBES.map((rows) => up.below(rows)),
      ...STEP_PROBES.map((rows) =>
        logDepth
          .below(rows)
          .minus(logDepth)
          .tanh(1 / STRONG_STEP),
      ),
    ];
  },
};
