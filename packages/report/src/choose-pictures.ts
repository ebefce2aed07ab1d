import type { Cell, Report, Table } from './format';

const BEST_FRAMES = 3;

/** The rows with a score, lowest first. */
function worstFirst({ rows }: Table): number[] {
  const scored = [...rows.keys()].filter((row) => Number.isFinite(rows[row].values[0]));
  return scored.sort((a, b) => Number(rows[a].values[0]) - Number(rows[b].values[0]));
}

/** The rows of the frames that the baseline has pictures of, so that both can be shown: most changed first. */
function mostChangedFirst({ rows }: Table, baseline?: Report): number[] {
  const rowOf = new Map(rows.map(({ name }, row) => [name, row]));
  const changes = (baseline?.pictures ?? []).flatMap(([theirs]) => {
    const { name, values } = baseline?.frames.rows[theirs] as Table['rows'][number];
    const row = rowOf.get(name);
    return row === undefined ? [] : [{ row, change: Math.abs(Number(rows[row].values[0]) - Number(values[0])) || 0 }];
  });
  return changes.sort((a, b) => b.change - a.change).map(({ row }) => row);
}

/** The rows to picture: by turns the worst frame, the one that best shows a large confusion, and so on. */
export function choosePictures(count: number, frames: Table, cells: readonly Cell[], baseline?: Report): number[] {
  const worst = worstFirst(frames);
  const confused = cells.filter(({ trueId, predictedId }) => trueId !== predictedId).map(({ frames }) => frames[0][0]);
  const queues = [worst, confused, mostChangedFirst(frames, baseline), worst.slice(-BEST_FRAMES).reverse()];
  const remaining = new Set(queues.map((queue) => queue.values()));
  const chosen = new Set<number>();
  while (remaining.size > 0) {
    for (const queue of remaining) {
      let next = queue.next();
      while (!next.done && chosen.has(next.value)) next = queue.next();
      if (next.done || chosen.size >= count) remaining.delete(queue);
      else chosen.add(next.value);
    }
  }
  return [...chosen].sort((a, b) => a - b);
}
