import {
  createRandom,
  type Camera,
  type ClassList,
  type Frame,
  type Truth,
  type Vector3,
} from '@depthcut/core/internal';
import { classId, ROOM_CLASSES } from './classes';
import { layOutRoom, type Layout } from './layout';
import { brightnessAt } from './lighting';
import { senseDepth } from './sensor';
import { castRay, dot, normalAt, normalize, vector } from './solids';

export interface RoomOptions {
  /** Chooses the furniture's sizes and colours, the viewpoint and the noise. */
  readonly seed?: number;
  readonly width?: number;
  readonly height?: number;
}

export interface RenderedRoom {
  readonly frame: Frame & { readonly depth: Float32Array };
  /** Every pixel is labelled. */
  readonly truth: Truth;
  readonly classes: ClassList;
  /** Metres, with no noise and no holes. */
  readonly exactDepth: Float32Array;
  /** The true direction against gravity, in the camera's frame. The frame's own camera does not tell it. */
  readonly up: Vector3;
  /** Metres from the floor to the camera. */
  readonly cameraHeight: number;
}

/** Focal length over the longer side: 63° across. */
const FOCAL_RATIO = 0.81;
/** The deviation of the colour noise, on the 0–255 scale. */
const GRAIN = 2;

/** The camera's right, down and forward in room coordinates. */
function cameraAxes({ yaw, pitch }: Layout): readonly [Vector3, Vector3, Vector3] {
  const [sinYaw, cosYaw, sinPitch, cosPitch] = [Math.sin(yaw), Math.cos(yaw), Math.sin(pitch), Math.cos(pitch)];
  return [
    [cosYaw, 0, -sinYaw],
    [sinYaw * sinPitch, -cosPitch, cosYaw * sinPitch],
    [-sinYaw * cosPitch, -sinPitch, -cosYaw * cosPitch],
  ];
}

/** Ray-casts a furnished bedroom as an RGB-D camera would see it. The same options give the same bytes. */
export function renderRoom({ seed = 0, width = 640, height = 480 }: RoomOptions = {}): RenderedRoom {
  const random = createRandom('room', seed);
  const layout = layOutRoom(random);
  const { items, eye } = layout;
  const [right, down, forward] = cameraAxes(layout);
  const focal = FOCAL_RATIO * Math.max(width, height);
  const camera: Camera = { width, height, fx: focal, fy: focal, cx: (width - 1) / 2, cy: (height - 1) / 2 };

  const color = new Uint8ClampedArray(3 * width * height);
  const exactDepth = new Float32Array(width * height);
  const facing = new Float32Array(width * height);
  const labels = new Uint16Array(width * height);
  const objects = new Int32Array(width * height);
  const classIds = items.map((item) => classId(item.className));
  const objectOfItem = new Int32Array(items.length);
  let objectCount = 0;

  for (let pixel = 0; pixel < width * height; pixel++) {
    const x = ((pixel % width) - camera.cx) / focal;
    const y = (Math.floor(pixel / width) - camera.cy) / focal;
    const direction = vector((axis) => x * right[axis] + y * down[axis] + forward[axis]);
    const hit = castRay(items, eye, direction, Infinity);
    if (!hit) throw new Error('A ray left the room.');
    const point = vector((axis) => eye[axis] + hit.distance * direction[axis]);
    const normal = normalAt(hit.solid, point);
    const brightness = brightnessAt(layout, point, normal);
    const surface = hit.solid.material(point[0], point[1], point[2]);
    const grain = GRAIN * random.normal();
    for (let channel = 0; channel < 3; channel++) color[3 * pixel + channel] = brightness * surface[channel] + grain;
    exactDepth[pixel] = hit.distance;
    facing[pixel] = -dot(normal, normalize(direction));
    labels[pixel] = classIds[hit.item];
    objects[pixel] = objectOfItem[hit.item] ||= ++objectCount;
  }

  const depth = senseDepth(exactDepth, facing, camera, random);
  return {
    frame: { width, height, color: new Uint8Array(color.buffer), depth, camera },
    truth: { width, height, labels, objects, objectCount },
    classes: ROOM_CLASSES,
    exactDepth,
    up: [right[1], down[1], forward[1]],
    cameraHeight: eye[1],
  };
}
