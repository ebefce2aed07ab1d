import { at, mulAdd } from '../../kernels/assembly/simd';

// @inline
function addScaledRow(target: usize, source: usize, factor: f32, columns: i32): void {
  for (let column = 0; column < columns; column += 4) {
    const sum = mulAdd(v128.load(at(source, column)), f32x4.splat(factor), v128.load(at(target, column)));
    v128.store(at(target, column), sum);
  }
}

/** Adds each sample's squared difference from its superpixel's mean to that superpixel's row of `sums`. */
export function addSquaredDeviations(
  samples: usize,
  columns: i32,
  pixels: usize,
  count: i32,
  labels: usize,
  means: usize,
  stride: i32,
  sums: usize,
  counts: usize,
): void {
  for (let sample = 0; sample < count; sample++) {
    const superpixel = load<i32>(at(labels, load<i32>(at(pixels, sample))));
    const vector = at(samples, sample * columns);
    const mean = at(means, superpixel * stride);
    const sum = at(sums, superpixel * stride);
    store<f32>(at(counts, superpixel), load<f32>(at(counts, superpixel)) + 1);
    for (let column = 0; column < columns; column += 4) {
      const deviation = f32x4.sub(v128.load(at(vector, column)), v128.load(at(mean, column)));
      v128.store(at(sum, column), mulAdd(deviation, deviation, v128.load(at(sum, column))));
    }
  }
}

/**
 * Walks the edges of each region's superpixels. A slot of the adjacency has eight values in `slotValues`; the first
 * three say how much of the edge has the neighbour above, how much below, and its whole length. Each region gets a
 * zeroed row of `sums`: those eight summed over its outline, then over its inner slots, then its neighbours' `means`
 * summed with each of the three weights.
 */
export function sumOutlines(
  bits: usize,
  words: i32,
  offsets: usize,
  members: usize,
  regions: i32,
  slotOffsets: usize,
  neighbours: usize,
  slotValues: usize,
  means: usize,
  stride: i32,
  outlineSlots: usize,
  sums: usize,
): void {
  for (let region = 0; region < regions; region++) {
    const mask = at(bits, region * words);
    const row = at(sums, region * (16 + 3 * stride));
    let innerFront = f32x4.splat(0);
    let innerBack = innerFront;
    let found = 0;
    for (let member = load<i32>(at(offsets, region)); member < load<i32>(at(offsets, region + 1)); member++) {
      const superpixel = at(slotOffsets, load<i32>(at(members, member)));
      for (let slot = load<i32>(superpixel); slot < load<i32>(superpixel, 4); slot++) {
        const neighbour = load<i32>(at(neighbours, slot));
        const inside = (load<i32>(at(mask, neighbour >> 5)) >> neighbour) & 1;
        innerFront = f32x4.add(innerFront, v128.and(v128.load(at(slotValues, 8 * slot)), i32x4.splat(-inside)));
        innerBack = f32x4.add(innerBack, v128.and(v128.load(at(slotValues, 8 * slot), 16), i32x4.splat(-inside)));
        store<i32>(at(outlineSlots, found), slot);
        found += 1 - inside;
      }
    }
    v128.store(row, innerFront, 32);
    v128.store(row, innerBack, 48);

    for (let index = 0; index < found; index++) {
      const slot = load<i32>(at(outlineSlots, index));
      const values = at(slotValues, 8 * slot);
      const mean = at(means, load<i32>(at(neighbours, slot)) * stride);
      addScaledRow(row, values, 1, 8);
      for (let side = 0; side < 3; side++) {
        const weight = load<f32>(at(values, side));
        if (weight > 0) addScaledRow(at(row, 16 + side * stride), mean, weight, stride);
      }
    }
  }
}
