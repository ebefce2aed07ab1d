import { defineStage } from '@depthcut/core';
import * as z from 'zod';
import { createDepth } from './fill-holes';
import { estimateNormals } from './normals';
import { backProject, toRoom } from './points';
import { estimateRoom } from './room';
import { createDetail, createView, viewOptions } from './view';

const derivation = { kind: 'derivation', version: 1, options: z.strictObject({}) } as const;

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
    ...derivation,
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
    ...derivation,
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
    ...derivation,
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
    ...derivation,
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
    ...derivation,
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
    ...derivation,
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
