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
