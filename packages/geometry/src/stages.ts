import { defineStage, DERIVATION } from '@depthcut/core/internal';
import { createDepth } from './fill-holes';
import { estimateNormals } from './normals';
import { backProject, toRoom } from './points';
import { estimateRoom } from './room';
import { createDetail, createView, viewOptions } from './view';

export const sceneStages = [
  defineStage({
    kind: 'scene',
    id: 'resample',
    version: 1,
    description: 'The frame at a fixed angular resolution, set upright.',
    needs: ['frame'],
    options: viewOptions,
    create:
      (options) =>
      ({ frame }) =>
        createView(frame, options),
  }),
  defineStage({
    ...DERIVATION,
    id: 'detail',
    gives: 'detail',
    description: "Luma at twice the view's resolution.",
    needs: ['frame', 'view'],
    create:
      () =>
      ({ frame, view }) =>
        createDetail(frame, view),
  }),
  defineStage({
    ...DERIVATION,
    id: 'depth',
    gives: 'depth',
    description: "Depth on the view's grid, with its holes filled.",
    needs: ['measuredDepth', 'frame', 'view'],
    create:
      () =>
      ({ measuredDepth, frame, view }) =>
        createDepth(measuredDepth, frame, view),
  }),
  defineStage({
    ...DERIVATION,
    id: 'points',
    gives: 'points',
    description: 'The 3D point of each view pixel.',
    needs: ['depth', 'view'],
    create:
      () =>
      ({ depth, view }) =>
        backProject(depth.z, view.camera),
  }),
  defineStage({
    ...DERIVATION,
    id: 'normals',
    gives: 'normals',
    description: 'Surface normals at two scales.',
    needs: ['depth', 'view'],
    create:
      () =>
      ({ depth, view }) =>
        estimateNormals(depth.z, view.camera),
  }),
  defineStage({
    ...DERIVATION,
    id: 'room',
    gives: 'room',
    description: "Gravity, the walls' direction, the ground and the scene's extent.",
    needs: ['points', 'normals', 'depth', 'view'],
    create:
      () =>
      ({ points, normals, depth, view }) =>
        estimateRoom(points, normals.coarse, depth.measured, view),
  }),
  defineStage({
    ...DERIVATION,
    id: 'room-points',
    gives: 'roomPoints',
    description: "The points along the room's axes.",
    needs: ['points', 'room'],
    create:
      () =>
      ({ points, room }) =>
        toRoom(points, room),
  }),
];
