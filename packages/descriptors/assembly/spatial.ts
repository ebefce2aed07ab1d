// Kernels that move values about a plane. Edge pixels repeat; up to three values after a target are overwritten.
import { transposeBlock } from '../../kernels/assembly/multiply';
import { at, scale } from '../../kernels/assembly/simd';

/** Keeps the pixels whose row and column are both even. */
export function decimate(source: usize, width: i32, height: i32, target: usize): void {
  const halfWidth = (width + 1) >> 1;
  for (let y = 0; y < height; y += 2) {
    const row = at(source, y * width);
    const out = at(target, (y >> 1) * halfWidth);
    for (let x = 0; x < halfWidth; x += 4) {
      const pairs = at(row, 2 * x);
      v128.store(at(out, x), v128.shuffle<f32>(v128.load(pairs), v128.load(pairs, 16), 0, 2, 4, 6));
    }
  }
}

/** The mean of each 2×2 block. */
export function halve(source: usize, width: i32, height: i32, target: usize): void {
  const halfWidth = (width + 1) >> 1;
  for (let y = 0; y < height; y += 2) {
    const upper = at(source, y * width);
    const lower = at(source, min(y + 1, height - 1) * width);
    const out = at(target, (y >> 1) * halfWidth);
    for (let x = 0; x < width; x += 8) {
      const left = f32x4.add(v128.load(at(upper, x)), v128.load(at(lower, x)));
      const right = f32x4.add(v128.load(at(upper, x), 16), v128.load(at(lower, x), 16));
      const sums = f32x4.add(v128.shuffle<f32>(left, right, 0, 2, 4, 6), v128.shuffle<f32>(left, right, 1, 3, 5, 7));
      v128.store(at(out, x >> 1), scale(sums, 0.25));
    }
    if (width & 1) {
      store<f32>(at(out, halfWidth - 1), 0.5 * (load<f32>(at(upper, width - 1)) + load<f32>(at(lower, width - 1))));
    }
  }
}

/** Each row becomes the row `down` below it. */
export function shiftRows(source: usize, width: i32, height: i32, down: i32, target: usize): void {
  for (let y = 0; y < height; y++) {
    memory.copy(at(target, y * width), at(source, max(0, min(y + down, height - 1)) * width), (<usize>width) << 2);
  }
}

/** Each pixel becomes the largest in its column. */
export function columnMaxima(source: usize, width: i32, height: i32, target: usize): void {
  for (let x = 0; x < width; x += 4) {
    let largest = v128.load(at(source, x));
    for (let y = 1; y < height; y++) largest = f32x4.pmax(largest, v128.load(at(source, y * width + x)));
    v128.store(at(target, x), largest);
  }
  for (let y = 1; y < height; y++) memory.copy(at(target, y * width), target, (<usize>width) << 2);
}

/** Right neighbour less left, and lower neighbour less upper, along row `y`. */
export function differenceRow(source: usize, width: i32, height: i32, y: i32, across: usize, down: usize): void {
  const row = at(source, y * width);
  const above = at(source, max(y - 1, 0) * width);
  const below = at(source, min(y + 1, height - 1) * width);
  for (let x = 0; x < width; x += 4) {
    v128.store(at(across, x), f32x4.sub(v128.load(at(row, x), 4), v128.load(at(row, x) - 4)));
    v128.store(at(down, x), f32x4.sub(v128.load(at(below, x)), v128.load(at(above, x))));
  }
  const last = width - 1;
  store<f32>(across, load<f32>(at(row, min(1, last))) - load<f32>(row));
  store<f32>(at(across, last), load<f32>(at(row, last)) - load<f32>(at(row, max(last - 1, 0))));
}

export function differences(source: usize, width: i32, height: i32, across: usize, down: usize): void {
  for (let y = 0; y < height; y++) differenceRow(source, width, height, y, at(across, y * width), at(down, y * width));
}

/** From `columns` planes, `planeStride` values apart, to `rows` vectors of `columns` values. */
export function interleave(planes: usize, planeStride: i32, rows: i32, columns: i32, target: usize): void {
  for (let row = 0; row < rows; row += 4) {
    let column = 0;
    for (; row + 4 <= rows && column + 4 <= columns; column += 4) {
      transposeBlock(at(planes, column * planeStride + row), planeStride, at(target, row * columns + column), columns);
    }
    for (; column < columns; column++) {
      for (let rest = row; rest < min(row + 4, rows); rest++) {
        store<f32>(at(target, rest * columns + column), load<f32>(at(planes, column * planeStride + rest)));
      }
    }
  }
}
