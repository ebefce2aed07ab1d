import type { LabelMap, Size } from '@depthcut/core/internal';

/** The numbers of columns and rows that make about `count` nearly square cells. */
export function gridShape({ width, height }: Size, count: number): Size {
  const within = (cells: number, limit: number): number => Math.min(Math.max(Math.round(cells), 1), limit);
  const rows = within(Math.sqrt((count * height) / width), Math.min(height, count));
  return { width: within(count / rows, width), height: rows };
}

/** An image of `size` cut into `shape.width` by `shape.height` cells. */
export function gridLabels({ width, height }: Size, shape: Size): LabelMap {
  const columns = new Int32Array(width).map((_, x) => Math.floor(((x + 0.5) * shape.width) / width));
  const labels = new Int32Array(width * height);
  for (let y = 0; y < height; y++) {
    const first = Math.floor(((y + 0.5) * shape.height) / height) * shape.width;
    for (let x = 0; x < width; x++) labels[y * width + x] = first + columns[x];
  }
  return { width, height, count: shape.width * shape.height, labels };
}

/** Squares of about `cell` pixels a side. */
export function grid(size: Size, cell: number): LabelMap {
  const cells = (length: number): number => Math.max(1, Math.round(length / cell));
  return gridLabels(size, { width: cells(size.width), height: cells(size.height) });
}
