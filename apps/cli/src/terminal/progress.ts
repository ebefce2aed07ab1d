import { SingleBar } from 'cli-progress';

/** A log gets a line now and then; a terminal gets a bar that moves. Short work gets neither. */
const PACE = process.stderr.isTTY ? { quietMs: 500, fps: 10 } : { quietMs: 5000, fps: 0.2 };

/** One bar at a time on stderr, for the step at work. */
export class Progress {
  private step?: string;
  private startedAt = 0;
  private bar?: SingleBar;

  update(step: string, done: number, total: number): void {
    if (step !== this.step) {
      this.clear();
      this.step = step;
      this.startedAt = performance.now();
    }
    if (done >= total) return this.clear();
    if (!this.bar && performance.now() - this.startedAt < PACE.quietMs) return;
    this.bar ??= startBar(step, done, total);
    this.bar.setTotal(total);
    this.bar.update(done);
  }

  /** Makes room for a message. The next update draws the bar again. */
  clear(): void {
    this.bar?.stop();
    this.bar = undefined;
  }
}

function startBar(step: string, done: number, total: number): SingleBar {
  const bar = new SingleBar({
    format: '{step} [{bar}] {value}/{total}, {eta_formatted} left',
    barsize: 24,
    etaBuffer: 100,
    fps: PACE.fps,
    noTTYOutput: true,
    notTTYSchedule: 2000 / PACE.fps,
    clearOnComplete: true,
    linewrap: true,
  });
  bar.start(total, done, { step });
  return bar;
}
