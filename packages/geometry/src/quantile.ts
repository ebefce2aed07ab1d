/** The value that would stand at `share` (0 to 1) of the way through `values` if sorted. Reorders them. Hoare's selection. */
export function selectQuantile(values: Float32Array, share: number): number {
  const rank = Math.round(share * (values.length - 1));
  let low = 0;
  let high = values.length - 1;
  while (low < high) {
    const pivot = values[(low + high) >> 1];
    let left = low;
    let right = high;
    while (left <= right) {
      while (values[left] < pivot) left++;
      while (values[right] > pivot) right--;
      if (left > right) break;
      const moved = values[left];
      values[left++] = values[right];
      values[right--] = moved;
    }
    if (rank <= right) high = right;
    else if (rank >= left) low = left;
    else break;
  }
  return values[rank];
}

/** The least and greatest value once `share` of them are left out at each end. Reorders them. */
export function trimmedRange(values: Float32Array, share: number): [low: number, high: number] {
  return [selectQuantile(values, share), selectQuantile(values, 1 - share)];
}

const [TAIL, SHOULDER] = [0.01, 0.05];

/** The outermost of `outer`, which run inwards, that is no farther beyond the one at `tail` than the last is within it. */
function whisker(outer: Float32Array, tail: number): number {
  const reach = Math.abs(outer[outer.length - 1] - outer[tail]);
  return outer[outer.findIndex((value) => Math.abs(value - outer[tail]) <= reach)];
}

/**
 * The least and greatest value that lie no farther beyond the outer 1% than the 4% within that are wide. So a corner or
 * a thin leg reaches its end, and a few wild values count for nothing. Reorders them.
 */
export function fencedRange(values: Float32Array): [low: number, high: number] {
  const [tail, shoulder] = [TAIL, SHOULDER].map((share) => Math.round(share * (values.length - 1)));
  // Selection leaves the lesser values before its rank and the greater ones after it, so only the ends need sorting.
  selectQuantile(values, SHOULDER);
  const low = whisker(values.subarray(0, shoulder + 1).sort(), tail);
  selectQuantile(values, 1 - shoulder / Math.max(values.length - 1, 1));
  const greatest = values.subarray(-shoulder - 1).sort();
  return [low, whisker(greatest.reverse(), tail)];
}
