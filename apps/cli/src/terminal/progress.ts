import { SingleBar } from 'cli-progress';
import { megabytes } from './format';

/** Shorter work gets no bar. */
const QUIET_MS = 500;
/** Where stderr is a log, not a terminal, it gets a line this often instead. */
const LOG_INTERVAL_MS = 10_000;

/** Shows on stderr how far the step at work has come. It needs no timer, since fitting never yields the thread. */
export class Progress {
  private current?: { readonly step: string; readonly startedAt: number; readonly first: number };
  private loggedAt = performance.now();
  private bar?: SingleBar;

  /** With `inBytes`, what was done at the first update came from an earlier run, and says nothing of the pace. */
  update(step: string, done: number, total: number, inBytes = false): void {
    const now = performance.now();
    if (step !== this.current?.step) {
      this.clear();
      this.current = { step, startedAt: now, first: inBytes ? done : 0 };
    }
    const spent = now - this.current.startedAt;
    if (done >= total) return this.clear();
    const gained = done - this.current.first;
    if (gained <= 0 || spent < QUIET_MS) return;

    const count = inBytes ? [done, total].filter(Number.isFinite).map(megabytes).join(' of ') : `${done}/${total}`;
    const seconds = Math.ceil((spent * (total - done)) / gained / 1000);
    const status = Number.isFinite(seconds) ? `${count}, ${seconds} s left` : count;
    if (process.stderr.isTTY) {
      this.draw(done / total, { step, status });
    } else if (now - this.loggedAt >= LOG_INTERVAL_MS) {
      this.loggedAt = now;
      console.error(`${step} ${status}`);
    }
  }

  /** Makes room for a message. The next update draws the bar again. */
  clear(): void {
    this.bar?.stop();
    this.bar = undefined;
  }

  private draw(share: number, texts: object): void {
    if (this.bar) return this.bar.update(share, texts);
    this.bar = new SingleBar({ format: '{step} [{bar}] {status}', barsize: 24, clearOnComplete: true, linewrap: true });
    this.bar.start(1, share, texts);
  }
}

/** Names each download as it begins, and then shows how far it has come. */
export function showDownloads(bar = new Progress()): (address: string, done: number, total?: number) => void {
  const named = new Set<string>();
  return (address, done, total) => {
    if (!named.has(address)) {
      named.add(address);
      bar.clear();
      console.error(`Fetching ${address}${total ? ` (${megabytes(total)})` : ''}. It is kept for later runs.`);
    }
    bar.update(`fetch ${address.split('/').pop()}`, done, total ?? Infinity, true);
  };
}
