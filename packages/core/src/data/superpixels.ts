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
  /** Writes to `weights[i]` the weight between pixels `first + i` and `first + i + step`. */
  weigh(first: number, step: number, weights: Float32Array): void;
}
