export interface Size {
  readonly width: number;
  readonly height: number;
}

/** In the colour camera's frame: x right, y down, z forward. */
export type Vector3 = readonly [x: number, y: number, z: number];

/** A pinhole camera. Lengths are in pixels, and pixel centres lie on whole coordinates. */
export interface Camera extends Size {
  readonly fx: number;
  readonly fy: number;
  readonly cx: number;
  readonly cy: number;
  /** OpenCV's k1, k2, p1, p2, k3, k4, k5, k6, or the first few. Only the radial terms are applied. Absent if rectified. */
  readonly distortion?: readonly number[];
  /** Against gravity, as from an IMU. Estimated from the surfaces when absent. */
  readonly up?: Vector3;
  /** The side of the image that is its top, as an EXIF orientation tells it. Unlike `up`, it says nothing of tilt. */
  readonly roughUp?: Vector3;
}

/** A colour image with the depth registered to it. All images in depthcut are stored row by row. */
export interface Frame extends Size {
  /** sRGB, three bytes a pixel. */
  readonly color: Uint8Array;
  /** Metres along z, and 0 where nothing was measured. Absent in a colour-only frame. */
  readonly depth?: Float32Array;
  readonly camera: Camera;
  /** Vouches for the unit of a frame whose median distance is under 0.01 m or over 80 m, which is refused otherwise. */
  readonly depthConfirmed?: boolean;
}

/** What a labelled frame holds, at the frame's size. */
export interface Truth extends Size {
  /** Class ids; 0 is unlabelled. */
  readonly labels: Uint16Array;
  /** Objects numbered from 1 with no gaps, walls and floors included; 0 is none. */
  readonly objects: Int32Array;
  readonly objectCount: number;
}

export interface LabelledFrame {
  readonly frame: Frame;
  readonly truth: Truth;
}

export interface ClassInfo {
  /** From 1 to 65,535. */
  readonly id: number;
  readonly name: string;
  /** `#rrggbb`. */
  readonly color: string;
  /** False for wall, floor and the like, which yield no objects. */
  readonly object: boolean;
}

/** Never holds "unlabelled". A class's position in the list is its column in every score matrix. */
export type ClassList = readonly ClassInfo[];
