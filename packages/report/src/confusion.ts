import { once } from '@depthcut/core/internal';
import type { PairCount } from '@depthcut/metrics/internal';
import type { Cell } from './format';

type Entry = Cell['frames'][number];

/** How many frames a cell names: those with the most of it, and again those of the frames that have a picture. */
const LEADING_FRAMES = 8;

interface OpenCell extends Cell {
  readonly pictured: Entry[];
}

function keepLeading(entries: Entry[], entry: Entry): void {
  entries.push(entry);
  entries.sort((a, b) => b[1] - a[1]).splice(LEADING_FRAMES);
}

/** Sums the frames' confusions. Its memory follows the cells in use, whatever the number of frames. */
export class ConfusionSums {
  private readonly open = new Map<string, OpenCell>();

  add(row: number, confusion: readonly PairCount[]): void {
    for (const [cell, amount] of this.byCell(confusion)) {
      cell.amount += amount;
      cell.frameCount++;
      keepLeading(cell.frames, [row, amount]);
    }
  }

  /** For a frame that was added before, so that its cells lead to a picture even where other frames have more. */
  markPictured(row: number, confusion: readonly PairCount[]): void {
    for (const [cell, amount] of this.byCell(confusion)) keepLeading(cell.pictured, [row, amount]);
  }

  /** Largest first. */
  cells(): Cell[] {
    const cells = [...this.open.values()].map(({ pictured, ...cell }) => {
      return { ...cell, frames: [...new Map([...cell.frames, ...pictured])] };
    });
    return cells.sort((a, b) => b.amount - a.amount);
  }

  private byCell(confusion: readonly PairCount[]): Map<OpenCell, number> {
    const amounts = new Map<OpenCell, number>();
    for (const [trueId, predictedId, amount] of confusion) {
      if (amount === 0) continue;
      const key = `${trueId} ${predictedId}`;
      const cell = once(this.open, key, () => ({
        trueId,
        predictedId,
        amount: 0,
        frameCount: 0,
        frames: [],
        pictured: [],
      }));
      amounts.set(cell, (amounts.get(cell) ?? 0) + amount);
    }
    return amounts;
  }
}
