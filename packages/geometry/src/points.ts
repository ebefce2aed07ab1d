import type { Camera, Planes3, Room } from '@depthcut/core/internal';
import { withArena } from '@depthcut/kernels';
import { kernels } from './kernels';
import { rayScaleOf } from './lens';
import { triple } from './triple';

/** The point of each pixel, in metres. The third plane is `z` itself. */
export function backProject(z: Float32Array, camera: Camera): Planes3 {
  const { width, height, fx, fy, cx, cy } = camera;
  const points = withArena((arena): Planes3 => {
    const [x, y] = [arena.allocate(z.length), arena.allocate(z.length)];
    kernels().backProject(arena.put(z), x, y, width, height, fx, fy, cx, cy);
    return [arena.take(Float32Array, x, z.length), arena.take(Float32Array, y, z.length), z];
  });
  if (camera.distortion) undistort(points, camera);
  return points;
}

function undistort([x, y, z]: Planes3, camera: Camera): void {
  const scaleAt = rayScaleOf(camera);
  for (let pixel = 0; pixel < z.length; pixel++) {
    if (!(z[pixel] > 0)) continue;
    const scale = scaleAt(x[pixel] / z[pixel], y[pixel] / z[pixel]);
    x[pixel] *= scale;
    y[pixel] *= scale;
  }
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
