import { SingleBar } from 'cli-progress';

/** Shorter work gets no bar. */
const QUIET_MS = 500;
/** Where stderr is a log, not a terminal, it gets a line this often instead. */
const LOG_INTERVAL_MS = 10_000;

/** Shows on stderr how far the step at work has come. It needs no timer, since fitting never yields the thread. */
export class Progress {
  private current?: { readonly step: string; readonly startedAt: number };
  private loggedAt = performance.now();
  private bar?: SingleBar;

  update(step: string, done: number, total: number): void {
    const now = performance.now();
    if (step !== this.current?.step) {
      this.clear();
      this.current = { step, startedAt: now };
    }
    const spent = now - this.current.startedAt;
    if (done >= total) return this.clear();
    if (done === 0 || spent < QUIET_MS) return;

    const status = `${done}/${total}, ${Math.ceil((spent * (total - done)) / done / 1000)} s left`;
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
