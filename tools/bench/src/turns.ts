// A shared machine's speed drifts by a third or more within a minute. So the sides of a comparison take turns of half a
// second, each with a clock that runs only in its own, and the drift falls on all alike.
import { setTimeout as delay } from 'node:timers/promises';

const TURN_MS = 500;

export class Side {
  /** Process groups. */
  private readonly groups = new Set<number>();
  /** Milliseconds since the epoch. The last may be under way. */
  private readonly turns: { start: number; end: number }[] = [];
  private isOn = false;
  private waiting: (() => void)[] = [];
  private held: Promise<unknown> = Promise.resolve();

  /** Seconds of this side's turns up to a time. */
  clock(time = epochNow()): number {
    return this.turns.reduce((sum, { start, end }) => sum + Math.max(Math.min(end, time) - start, 0), 0) / 1000;
  }

  /** A process that leads its own group runs only in this side's turns from now on. */
  adopt(pid: number): void {
    this.groups.add(pid);
    if (!this.isOn) this.signal('SIGSTOP');
  }

  /** Does work in a turn, which lasts until it is done. */
  async hold<Value>(work: () => Value | Promise<Value>): Promise<Value> {
    while (!this.isOn) await new Promise<void>((resolve) => this.waiting.push(resolve));
    const result = Promise.resolve().then(work);
    this.held = Promise.allSettled([this.held, result]);
    // Leaves room for the timer that ends the turn.
    return result.finally(() => new Promise(setImmediate));
  }

  async takeTurn(): Promise<void> {
    const turn = { start: epochNow(), end: Infinity };
    this.turns.push(turn);
    this.signal('SIGCONT');
    this.isOn = true;
    for (const resume of this.waiting.splice(0)) resume();
    await delay(TURN_MS);
    this.isOn = false;
    await this.held;
    this.signal('SIGSTOP');
    turn.end = epochNow();
  }

  private signal(name: NodeJS.Signals): void {
    for (const pid of this.groups) {
      try {
        process.kill(-pid, name);
      } catch {
        this.groups.delete(pid);
      }
    }
  }
}

function epochNow(): number {
  return performance.timeOrigin + performance.now();
}

type Work<Result> = (side: Side) => Promise<Result>;

/** Runs the works in turns, and gives their results. */
export async function inTurns<Results extends readonly unknown[]>(works: {
  readonly [Index in keyof Results]: Work<Results[Index]>;
}): Promise<Results> {
  const sides = new Set<Side>();
  const results = works.map((work) => {
    const side = new Side();
    sides.add(side);
    return work(side).finally(() => sides.delete(side));
  });
  const rotate = async (): Promise<void> => {
    while (sides.size > 0) for (const side of sides) await side.takeTurn();
  };
  const [values] = await Promise.all([Promise.all(results), rotate()]);
  return values as unknown as Results;
}

/** The mean of each work's figure. One that ends early runs again, so that none is left to run alone. */
export function race(works: readonly Work<number>[]): Promise<number[]> {
  const figures = works.map((): number[] => []);
  return inTurns(
    works.map((work, index) => async (side: Side) => {
      const own = figures[index];
      do own.push(await work(side));
      while (figures.some(({ length }) => length === 0));
      return own.reduce((sum, figure) => sum + figure) / own.length;
    }),
  );
}
