import { once, type Size } from '@depthcut/core/internal';

/** The top left pixel spans 0 to 1 on both axes. */
export type Point = readonly [x: number, y: number];

export type Shape =
  | { readonly polygon: readonly Point[] }
  /** Lengths of runs of 0s and 1s, down the columns of the whole image. */
  | { readonly counts: readonly number[] }
  /** A bitmap whose top left pixel lies at `corner`. */
  | (Size & { readonly ids: ArrayLike<number>; readonly corner: Point });

const CIRCLE_CORNERS = 64;

export function rectangle([left, top]: Point, [right, bottom]: Point): Shape {
  return {
    polygon: [
      [left, top],
      [right, top],
      [right, bottom],
      [left, bottom],
    ],
  };
}

export function circle([x, y]: Point, radius: number): Shape {
  const angles = Array.from({ length: CIRCLE_CORNERS }, (_, corner) => (2 * Math.PI * corner) / CIRCLE_CORNERS);
  return { polygon: angles.map((angle) => [x + radius * Math.cos(angle), y + radius * Math.sin(angle)]) };
}

/** A line through the points with round joints and ends; one point makes a dot. */
export function stroke(points: readonly Point[], radius: number): Shape[] {
  const bands = points.slice(1).map(([endX, endY], index): Shape => {
    const [startX, startY] = points[index];
    const scale = radius / (Math.hypot(endX - startX, endY - startY) || 1);
    const [x, y] = [(startY - endY) * scale, (endX - startX) * scale];
    return {
      polygon: [
        [startX + x, startY + y],
        [endX + x, endY + y],
        [endX - x, endY - y],
        [startX - x, startY - y],
      ],
    };
  });
  return [...points.map((point) => circle(point, radius)), ...bands];
}

/** In pixels, with overlaps counted twice. */
export function areaOf(shapes: readonly Shape[]): number {
  let area = 0;
  for (const shape of shapes) {
    if ('counts' in shape) area += shape.counts.reduce((sum, length, run) => sum + (run % 2) * length, 0);
    if (!('polygon' in shape)) continue;
    const { polygon } = shape;
    const before = (corner: number): Point => polygon.at(corner - 1) ?? polygon[0];
    area += Math.abs(polygon.reduce((sum, [x, y], at) => sum + x * before(at)[1] - y * before(at)[0], 0)) / 2;
  }
  return area;
}

/** Calls `visit` with each pixel of the image that the shape covers. */
export function forEachPixel(shape: Shape, size: Size, visit: (pixel: number) => void): void {
  const { width, height } = size;
  if ('polygon' in shape) return fillPolygon(shape.polygon, size, visit);
  if ('counts' in shape) {
    let start = 0;
    return shape.counts.forEach((length, run) => {
      for (let at = start; run % 2 === 1 && at < start + length; at++)
        visit((at % height) * width + Math.floor(at / height));
      start += length;
    });
  }
  const [left, top] = shape.corner.map(Math.round);
  for (let row = Math.max(0, top); row < Math.min(height, top + shape.height); row++) {
    for (let column = Math.max(0, left); column < Math.min(width, left + shape.width); column++) {
      if (shape.ids[(row - top) * shape.width + column - left] > 0) visit(row * width + column);
    }
  }
}

/** The pixels whose centres lie inside, by the even-odd rule. */
function fillPolygon(polygon: readonly Point[], { width, height }: Size, visit: (pixel: number) => void): void {
  const firstCentreFrom = (coordinate: number, limit: number): number =>
    Math.min(limit, Math.max(0, Math.ceil(coordinate - 0.5)));
  const crossings = new Map<number, number[]>();
  polygon.forEach(([startX, startY], corner) => {
    const [endX, endY] = polygon[(corner + 1) % polygon.length];
    const end = firstCentreFrom(Math.max(startY, endY), height);
    for (let row = firstCentreFrom(Math.min(startY, endY), height); row < end; row++) {
      const columns = once(crossings, row, () => []);
      columns.push(firstCentreFrom(startX + ((row + 0.5 - startY) / (endY - startY)) * (endX - startX), width));
    }
  });
  for (const [row, columns] of crossings) {
    columns.sort((first, second) => first - second);
    for (let span = 0; span < columns.length; span += 2) {
      for (let column = columns[span]; column < columns[span + 1]; column++) visit(row * width + column);
    }
  }
}
