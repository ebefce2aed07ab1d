import { at, scale } from '../../kernels/assembly/simd';

/**
 * For each edge, writes the absolute difference of its two sides' rows of `table`, then their mean, to the start of
 * its row of `target`. Up to three values after them are overwritten.
 */
export function compareSides(
  table: usize,
  columns: i32,
  first: usize,
  second: usize,
  edges: i32,
  target: usize,
  stride: i32,
): void {
  for (let edge = 0; edge < edges; edge++) {
    const one = at(table, load<i32>(at(first, edge)) * columns);
    const other = at(table, load<i32>(at(second, edge)) * columns);
    const row = at(target, edge * stride);
    for (let column = 0; column < columns; column += 4) {
      v128.store(at(row, column), f32x4.abs(f32x4.sub(v128.load(at(one, column)), v128.load(at(other, column)))));
    }
    for (let column = 0; column < columns; column += 4) {
      const sum = f32x4.add(v128.load(at(one, column)), v128.load(at(other, column)));
      v128.store(at(row, columns + column), scale(sum, 0.5));
    }
  }
}
