import type { Camera, Planes3, Room } from '@depthcut/core';
import { withArena } from '@depthcut/kernels';
import { kernels } from './kernels';
import { triple } from './triple';

/** The point of each pixel, in metres. The third plane is `z` itself. */
export function backProject(z: Float32Array, { width, height, fx, fy, cx, cy }: Camera): Planes3 {
  return withArena((arena) => {
    const [x, y] = [arena.allocate(z.length), arena.allocate(z.length)];
    kernels().backProject(arena.put(z), x, y, width, height, fx, fy, cx, cy);
    return [arena.take(Float32Array, x, z.length), arena.take(Float32Array, y, z.length), z];
  });
}

/** The points along the room's axes, from its `min` corner. Those outside the room's extent come out negative. */
export function toRoom(points: Planes3, { axes, min }: Room): Planes3 {
  return withArena((arena) => {
    const count = points[0].length;
    const source = triple((axis) => arena.put(points[axis]));
    const target = arena.allocate(count);
    return triple((axis) => {
      kernels().projectOnAxis(...source, target, count, ...axes[axis], min[axis]);
      return arena.take(Float32Array, target, count);
    });
  });
}
