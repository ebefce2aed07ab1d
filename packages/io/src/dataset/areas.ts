import type { IdImage } from '../images/ids';

/** Numbers the 4-connected areas of each id above 0 from 1, in the order of their ids and then of their first pixels. */
export function connectedAreas({ width, height, ids }: IdImage): Int32Array {
  const starts: number[] = [];
  const parents: number[] = [];
  const rootOf = (run: number): number => {
    while (parents[run] !== run) run = parents[run] = parents[parents[run]];
    return run;
  };

  // Runs of one id along a row are joined with the runs above that they touch.
  for (let row = 0, above = 0; row < height; row++) {
    const rowEnd = (row + 1) * width;
    const firstOfRow = starts.length;
    for (let start = row * width, end = start; start < rowEnd; start = end) {
      const id = ids[start];
      while (end < rowEnd && ids[end] === id) end++;
      const run = starts.length;
      starts.push(start);
      parents.push(run);
      for (; above < firstOfRow && starts[above] + width < end; above++) {
        if (ids[starts[above]] === id) {
          const [first, second] = [rootOf(above), rootOf(run)];
          parents[Math.max(first, second)] = Math.min(first, second);
        }
        if (starts[above + 1] + width > end) break;
      }
    }
  }

  const roots = parents.filter((parent, run) => parent === run && ids[starts[run]] > 0);
  roots.sort((first, second) => ids[starts[first]] - ids[starts[second]] || first - second);
  const numbers = new Int32Array(starts.length);
  roots.forEach((root, index) => (numbers[root] = index + 1));
  const areas = new Int32Array(ids.length);
  starts.forEach((start, run) => areas.fill(numbers[rootOf(run)], start, starts[run + 1]));
  return areas;
}
