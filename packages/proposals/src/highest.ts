/** The places of the `count` highest values, in rising order of place; of equal values, the first. */
export function highest(values: Float32Array, count: number): Int32Array {
  const places = new Int32Array(Math.min(count, values.length));
  const sorted = values.toSorted().subarray(values.length - places.length);
  let ties = sorted.lastIndexOf(sorted[0]) + 1;
  for (let index = 0, found = 0; found < places.length && index < values.length; index++) {
    if (values[index] > sorted[0] || (values[index] === sorted[0] && ties-- > 0)) places[found++] = index;
  }
  return places;
}
