import type { DenseScores, Matrix } from './features';
import type { Size, Vector3 } from './frame';
import type { RegionSet } from './regions';

/** What a regressor says of the regions. */
export interface RegionScores {
  readonly regions: RegionSet;
  /** A row per region and a column per class, 0 to 1. */
  readonly scores: Matrix;
  /** Each region's predicted overlap with its object, 0 to 1. */
  readonly quality?: Float32Array;
  /** Each class's share of the training pixels. */
  readonly priors?: Float32Array;
}

/** All that a resolver has to go on. A config with no regressor has no `regions`. */
export interface Evidence {
  readonly regions?: RegionScores;
  readonly dense: readonly DenseScores[];
}

/** An upright box around the seen part of an object's own surface, in metres in the colour camera's frame. */
export interface Box3 {
  readonly center: Vector3;
  /** Along the box's own x, y and z: length, height, width. The length is never less than the width. */
  readonly size: Vector3;
  /** Turns the box's axes into the camera's. The box's y axis points up. */
  readonly rotation: readonly [x: number, y: number, z: number, w: number];
}

export interface DetectedObject {
  /** Its value in `instances`, from 1. */
  readonly id: number;
  readonly classId: number;
  readonly className: string;
  /** 0 to 1. */
  readonly score: number;
  /** In pixels. */
  readonly area: number;
  readonly bounds: readonly [x: number, y: number, width: number, height: number];
  /** Null where the object has no measured depth. */
  readonly box: Box3 | null;
}

/** The result, at the frame's size. */
export interface Labelling extends Size {
  /** Class ids. */
  readonly labels: Uint16Array;
  /** 0 to 1. */
  readonly confidence: Float32Array;
  /** The objects' masks; 0 is no object. */
  readonly instances: Uint16Array;
  /** Best first. */
  readonly objects: readonly DetectedObject[];
  /** From a resolver that weighs every class. */
  readonly probabilities?: ClassProbabilities;
}

/** Pixel p has the probabilities in row `rows[p]` of `table`, which has a column per class. */
export interface ClassProbabilities {
  readonly table: Matrix;
  readonly rows: Int32Array;
}

/** A frame's truth, counted in frame pixels per superpixel. */
export interface Targets {
  /** A row per superpixel and a column per class. */
  readonly classPixels: Matrix;
  /** A row per superpixel and a column per object: object 1 is column 0. */
  readonly objectPixels: Matrix;
  readonly objectSizes: Float32Array;
  /** Each object's position in the class list, or −1 if it has no class. */
  readonly objectClasses: Int32Array;
  /** All pixels of each superpixel, labelled or not. */
  readonly sizes: Float32Array;
}
