import { dot } from '../layer';
import type { ChannelGroup } from './channel';

/** Keeps the azimuth's weight from dividing by zero on level surfaces. */
const LEVEL = 1e-4;

export const orientationChannels: ChannelGroup = {
  scales: [
    ['facing up', 0.26, 0.48],
    ['level', 0.4, 0.36],
    ['parallel to a wall', 0.32, 0.56],
  ],
  compute({ scene, fineNormals, coarseNormals }) {
    const [along, up, across] = scene.room.axes.map((axis) => dot(coarseNormals, axis));
    // (1 − up²) · cos(4 · azimuth)
    const upright = up.square().affine(-1, 1, LEVEL);
    const parallel = upright.plus(along.times(across).square().over(upright), -8);
    return [up, dot(fineNormals, scene.room.axes[1]).abs(), parallel];
  },
};
