import type { Size } from './frame';
import type { Plane } from './scene';

/** A partition of an image. Ids run from 0 to `count` − 1. */
export interface LabelMap extends Size {
  readonly count: number;
  readonly labels: Int32Array;
}

/** What a superpixelizer makes: a label map at the view's size or the frame's. */
export interface Partition extends LabelMap {
  /** Says that it lies on the frame, where the view has the same size but is turned. */
  readonly onFrame?: boolean;
  /** From a method that has one. */
  readonly energy?: Energy;
}

/** Wang's energy of a graph segmentation, and its three sums. */
export interface Energy {
  readonly total: number;
  /** Over segments: the heaviest edge of the minimum spanning tree. */
  readonly internal: number;
  /** Over pairs of segments that touch: the lightest edge between them. */
  readonly between: number;
  /** Over segments: k / size. */
  readonly scale: number;
}

/** Pairs of superpixels that touch, `first` < `second`. */
export interface SuperpixelEdges {
  readonly count: number;
  readonly first: Int32Array;
  readonly second: Int32Array;
  /** The number of crossings on each. */
  readonly length: Int32Array;
}

/** Pairs of view pixels in different superpixels. `to` is right of, or below, `from`. */
export interface Crossings {
  readonly count: number;
  readonly from: Int32Array;
  readonly to: Int32Array;
  readonly edge: Int32Array;
}

/** Superpixel `s` has the slots from `offsets[s]` up to `offsets[s + 1]`. */
export interface Adjacency {
  readonly offsets: Int32Array;
  readonly neighbour: Int32Array;
  readonly edge: Int32Array;
}

/** Superpixels on the view's grid, none empty, with their graph. */
export interface Superpixels extends LabelMap {
  /** In view pixels. */
  readonly sizes: Int32Array;
  readonly edges: SuperpixelEdges;
  readonly crossings: Crossings;
  readonly adjacency: Adjacency;
}

export interface Boundaries {
  /** Per superpixel edge, from 0 (one object) to 1 (two). */
  readonly strength: Float32Array;
  /** From detectors that work on pixels: 0 to 1, at any resolution. */
  readonly pixels?: Plane;
}

/** Weighs pairs of frame pixels for graph segmentation, a whole run at a time. */
export interface EdgeWeight {
  /**
   * `weights[i]` holds the RGB distance, after blurring, between pixels `first + i` and `first + i + step`. Replaces it by
   * their weight: finite, and not negative. A run spans several rows; pairs that wrap around the frame's side are dropped.
   */
  weigh(first: number, step: number, weights: Float32Array): void;
}
