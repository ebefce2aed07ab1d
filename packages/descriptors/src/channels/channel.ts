import type { Products } from '@depthcut/core';
import type { Layer } from '../layer';

export const CHANNEL_NEEDS = ['view', 'detail', 'depth', 'points', 'normals', 'room', 'roomPoints'] as const;

export type ChannelScene = Pick<Products, (typeof CHANNEL_NEEDS)[number]>;

/** View pixels between samples. */
export const SAMPLE_STEP = 2;

/** A channel's name, and its usual mean and deviation indoors, by which it is standardised. */
export type ChannelScale = readonly [name: string, centre: number, spread: number];

/** What the groups compute from. Layers lie on the sample grid. */
export interface Sampled {
  readonly scene: ChannelScene;
  readonly lab: readonly Layer[];
  readonly z: Layer;
  readonly fineNormals: readonly Layer[];
  readonly coarseNormals: readonly Layer[];
  /** Takes a plane of the view to the sample grid. */
  readonly sample: (plane: Float32Array) => Layer;
}

export interface ChannelGroup {
  readonly scales: readonly ChannelScale[];
  /** A layer for each of `scales`. */
  compute(sampled: Sampled): Layer[];
}
