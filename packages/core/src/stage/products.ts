import type { DenseFeatures, Matrix } from '../data/features';
import type { Frame, Truth } from '../data/frame';
import type { Evidence, Labelling, RegionScores, Targets } from '../data/labelling';
import type { Proposals, RegionSet } from '../data/regions';
import type { FilledDepth, Normals, Plane, Planes3, Room, View } from '../data/scene';
import type { Boundaries, Energy, LabelMap, Partition, Superpixels } from '../data/superpixels';

/** Everything that a stage can name in `needs`. A plugin adds its own by declaration merging. */
export interface Products {
  frame: Frame;
  /** The frame's own depth. What needs it, directly or not, is unavailable for a colour-only frame. */
  measuredDepth: Float32Array;
  /** Available in training only. */
  truth: Truth;

  view: View;
  /** Luma, 0 to 255, at twice the view's width and height. */
  detail: Plane;
  depth: FilledDepth;
  /** Metres in the frame of the view's camera. */
  points: Planes3;
  normals: Normals;
  room: Room;
  /** The points along the room's axes, from its `min` corner: the second plane is height above the floor. */
  roomPoints: Planes3;

  /** What the superpixelizer made, at the view's size or the frame's. */
  partition: Partition;
  superpixels: Superpixels;
  /** The ids of `superpixels` at the frame's size. Results are painted through it. */
  outlines: LabelMap;
  /** The partition at the frame's size, as users get it: ids with no gaps, every segment connected. */
  segments: LabelMap;
  /** The partition's energy; null if its superpixelizer has none. */
  energy: Energy | null;

  boundaries: Boundaries;
  /** Boundary strength, 0 to 1, at the frame's size. */
  boundaryMap: Plane;

  /** The distinct regions of all proposal generators. */
  pool: RegionSet;
  proposals: Proposals;
  /** The regions to describe and score: the proposals and, after them in training, the true objects. */
  regions: RegionSet;
  targets: Targets;

  /** Colour, place, orientation, texture and shape at every second view pixel. */
  channels: DenseFeatures;
  /** The mean of `channels` over each superpixel. */
  channelMeans: Matrix;
  /** The config's first `dinov2`; or, if it has none, one with the default options. */
  dinov2: DenseFeatures;
  /** For each of the room's axes, a row per region of its points' quantiles, in `roomPoints`' metres. */
  regionExtents: readonly Matrix[];
  /** All descriptors, pooled and joined: a row per region. */
  features: Matrix;
  regionScores: RegionScores;
  evidence: Evidence;
  labelling: Labelling;
}

export type ProductName = keyof Products;
