/** The number of pixels of each id that occurs. */
export function countIds(ids: Uint16Array): Map<number, number> {
  const counts = new Map<number, number>();
  for (let start = 0, end = 0; start < ids.length; start = end) {
    while (end < ids.length && ids[end] === ids[start]) end++;
    counts.set(ids[start], (counts.get(ids[start]) ?? 0) + end - start);
  }
  return counts;
}
