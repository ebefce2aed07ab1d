import type { Room } from '@depthcut/core/internal';
import { length, sumLayers, type Layer } from '../layer';
import type { ChannelGroup } from './channel';

/** In metres. */
const FLOOR_REACH = 0.25;
const TABLE_HEIGHT = 0.75;
const TABLE_REACH = 0.25;
const FARTHEST_WALL = 4;

const HORIZONTAL_AXES = [0, 2];

/** A side of the room's extent that has the camera outside it is only where the view begins, and is no wall. */
function distanceToWall(roomPoints: readonly Layer[], { min, max }: Room): Layer {
  const distances = HORIZONTAL_AXES.flatMap((axis) => [
    ...(min[axis] <= 0 ? [roomPoints[axis]] : []),
    ...(max[axis] >= 0 ? [roomPoints[axis].affine(-1, max[axis] - min[axis])] : []),
  ]);
  return distances.reduce((nearest, distance) => nearest.min(distance)).clamp(0, FARTHEST_WALL);
}

export const placeChannels: ChannelGroup = {
  scales: [
    ['height', 0.98, 0.7],
    ['near the floor', 0.18, 0.31],
    ['near table height', 0.26, 0.36],
    ['log depth', 0.95, 0.45],
    ['distance to a wall', 0.75, 0.48],
    ['free range behind', 0.89, 0.66],
    ['distance to the ceiling', 1, 0.39],
    ['facing the camera', 0.66, 0.25],
  ],
  compute({ scene, z, coarseNormals, sample }) {
    const { room } = scene;
    const roomPoints = scene.roomPoints.map(sample);
    const points = [sample(scene.points[0]), sample(scene.points[1]), z];
    const height = roomPoints[1];
    const range = length(HORIZONTAL_AXES.map((axis) => roomPoints[axis].affine(1, room.min[axis])));
    const alongRay = sumLayers(points.map((part, axis) => part.times(coarseNormals[axis]))).over(length(points));
    return [
      height,
      height.clamp(0, Infinity).exp(-1 / FLOOR_REACH),
      height
        .affine(1, -TABLE_HEIGHT)
        .square()
        .exp(-1 / TABLE_REACH ** 2),
      z.log(),
      distanceToWall(roomPoints, room).sqrt(),
      range.columnMaxima().minus(range).sqrt(),
      height.affine(-1, room.max[1] - room.min[1]).sqrt(),
      alongRay.affine(-1),
    ];
  },
};
