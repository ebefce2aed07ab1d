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

/** Adds each row of `table`, times its share, to the row of `means` of its group; a group of −1 is none. */
export function addToGroupMeans(
  table: usize,
  rows: i32,
  columns: i32,
  groups: usize,
  weights: usize,
  groupWeights: usize,
  means: usize,
): void {
  for (let row = 0; row < rows; row++) {
    const group = load<i32>(at(groups, row));
    if (group < 0) continue;
    const share = <f32>load<i32>(at(weights, row)) / <f32>load<i32>(at(groupWeights, group));
    const source = at(table, row * columns);
    const mean = at(means, group * columns);
    let column = 0;
    for (; column + 4 <= columns; column += 4) {
      v128.store(at(mean, column), f32x4.add(v128.load(at(mean, column)), scale(v128.load(at(source, column)), share)));
    }
    for (; column < columns; column++) {
      store<f32>(at(mean, column), load<f32>(at(mean, column)) + share * load<f32>(at(source, column)));
    }
  }
}
