import { defineStage } from '@depthcut/core';
import * as z from 'zod';
import { adaptiveGaussianOptions, adaptiveGaussianWeight } from './adaptive-gaussian';
import { geometricOptions, geometricWeight } from './geometric';
import {
  euclideanOptions,
  euclideanWeight,
  reverseGaussianOptions,
  reverseGaussianWeight,
  rgbWeight,
} from './published';

const edgeWeight = { kind: 'edgeWeight', version: 1, needs: ['frame'] } as const;

export const weightStages = [
  defineStage({
    ...edgeWeight,
    id: 'rgb',
    description: 'The distance between the colours.',
    options: z.strictObject({}),
    create: () => () => rgbWeight,
  }),
  defineStage({
    ...edgeWeight,
    id: 'euclidean',
    description: 'The distance in colour and depth together.',
    options: euclideanOptions,
    create:
      (options) =>
      ({ frame }) =>
        euclideanWeight(frame, options),
  }),
  defineStage({
    ...edgeWeight,
    id: 'reverse-gaussian',
    description: 'Colour distance, lowered on smooth surfaces and raised across steps in depth.',
    options: reverseGaussianOptions,
    create:
      (options) =>
      ({ frame }) =>
        reverseGaussianWeight(frame, options),
  }),
  defineStage({
    ...edgeWeight,
    id: 'adaptive-gaussian',
    description: 'The reverse Gaussian, with σ and τ that follow the local depth and its noise.',
    options: adaptiveGaussianOptions,
    create:
      (options) =>
      ({ frame }) =>
        adaptiveGaussianWeight(frame, options),
  }),
  defineStage({
    ...edgeWeight,
    id: 'geometric',
    description: 'Colour distance, amplified by curvature, concavity and steps off the tangent plane.',
    needs: ['frame', 'view'],
    optional: ['normals'],
    options: geometricOptions,
    create: (options) => (inputs) => geometricWeight(inputs, options),
  }),
];
