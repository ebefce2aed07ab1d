import type { Camera, Frame, Plane, Planes3, Size, View } from '@depthcut/core/internal';
import { withArena, type Address, type Arena } from '@depthcut/kernels/internal';
import { kernels } from './kernels';
import { axisTaps, nearestIndices } from './taps';
import { triple } from './triple';
import { turnImage, turnSize } from './turn';

export function sameSize(first: Size, second: Size): boolean {
  return first.width === second.width && first.height === second.height;
}

type AxisArguments = readonly [indices: Address, weights: Address, taps: number];
type TargetArguments = readonly [Address, width: number, height: number, ...AxisArguments, ...AxisArguments];

/** The arguments that the resampling kernels share, from the target's address on. */
function targetArguments(arena: Arena, target: Address, from: Size, to: Size, margin: number): TargetArguments {
  const axis = (source: number, length: number): AxisArguments => {
    const { indices, weights, count } = axisTaps(source, length, margin);
    return [arena.put(indices), arena.put(weights), count];
  };
  return [target, to.width, to.height, ...axis(from.width, to.width), ...axis(from.height, to.height)];
}

/** Resamples a plane that is in the arena, and copies the result out. */
export function takeResampled(arena: Arena, source: Address, from: Size, to: Size, margin = 0): Float32Array {
  const target = arena.allocate(to.width * to.height);
  const row = arena.zeros(from.width);
  kernels().resamplePlane(source, from.width, ...targetArguments(arena, target, from, to, margin), row);
  return arena.take(Float32Array, target, to.width * to.height);
}

/** Area averages when shrinking, bilinear when enlarging. A plane that has the size already is returned as it is. */
export function resamplePlane(plane: Plane, size: Size): Plane {
  if (sameSize(plane, size)) return plane;
  const values = withArena((arena) => takeResampled(arena, arena.put(plane.values), plane, size));
  return { width: size.width, height: size.height, values };
}

/** A plane that lies as the view does, at any resolution, brought to the frame as stored. */
export function planeToFrame(plane: Plane, { turns = 0 }: Pick<View, 'turns'>, frame: Size): Plane {
  return resamplePlane({ ...turnSize(plane, turns), values: turnImage(plane.values, plane, -turns) }, frame);
}

/** RGB bytes to three planes of another size, leaving out a border of `margin` pixels. */
export function resampleColor(image: Size & Pick<Frame, 'color'>, size: Size, margin = 0): Planes3 {
  return withArena((arena) => {
    const pixels = size.width * size.height;
    const target = arena.allocate(3 * pixels);
    const shared = targetArguments(arena, target, image, size, margin);
    kernels().resampleColor(arena.put(image.color), image.width, ...shared, arena.zeros(3 * image.width));
    return triple((channel) => arena.take(Float32Array, target + 4 * channel * pixels, pixels));
  });
}

/** Like `resamplePlane`, but it never blends a hole (0) into a measurement, nor one surface into another. */
export function resampleDepth(depth: Float32Array, from: Size, to: Size): Float32Array {
  return withArena((arena) => {
    const target = arena.allocate(to.width * to.height);
    kernels().resampleDepth(arena.put(depth), from.width, ...targetArguments(arena, target, from, to, 0));
    return arena.take(Float32Array, target, to.width * to.height);
  });
}

/** Nearest-neighbour resampling, which makes no new ids. */
export function resampleLabels(labels: ArrayLike<number>, from: Size, to: Size): Int32Array {
  const columns = nearestIndices(from.width, to.width);
  const rows = nearestIndices(from.height, to.height);
  const resampled = new Int32Array(to.width * to.height);
  for (let y = 0, pixel = 0; y < rows.length; y++) {
    const line = rows[y] * from.width;
    for (let x = 0; x < columns.length; x++) resampled[pixel++] = labels[line + columns[x]];
  }
  return resampled;
}

/** For each pixel of an image, the cell that it lies in of a grid that spans it. */
export function cellsUnder(grid: Size, image: Size): Int32Array {
  const cells = new Int32Array(grid.width * grid.height);
  for (let cell = 0; cell < cells.length; cell++) cells[cell] = cell;
  return resampleLabels(cells, grid, image);
}

/** The view pixel in the middle of each cell of a grid that spans the view. */
export function cellCentres(grid: Size, view: Size): Int32Array {
  return new Int32Array(grid.width * grid.height).map((_, cell) => {
    const x = Math.floor((((cell % grid.width) + 0.5) * view.width) / grid.width);
    const y = Math.floor(((Math.floor(cell / grid.width) + 0.5) * view.height) / grid.height);
    return y * view.width + x;
  });
}

/** The camera of the same image at another size. */
export function resizeCamera(camera: Camera, { width, height }: Size): Camera {
  const scaleX = width / camera.width;
  const scaleY = height / camera.height;
  return {
    ...camera,
    width,
    height,
    fx: camera.fx * scaleX,
    fy: camera.fy * scaleY,
    cx: (camera.cx + 0.5) * scaleX - 0.5,
    cy: (camera.cy + 0.5) * scaleY - 0.5,
  };
}
