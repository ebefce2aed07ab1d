import type { CacheStore } from './result-cache';

/** A cache for a page, whose code cannot change under it. It holds what the last two rounds of work used. */
export class MemoryStore implements CacheStore {
  private current = new Map<string, unknown>();
  private earlier = new Map<string, unknown>();
  readonly keep = this.put.bind(this);

  get(key: string): unknown {
    if (this.earlier.has(key) && !this.current.has(key)) this.put(key, this.earlier.get(key));
    return this.current.get(key);
  }

  put(key: string, value: unknown): void {
    this.current.set(key, value);
  }

  codeOf(plugins: readonly string[]): unknown {
    return plugins;
  }

  /** Forgets what was not used since the last call. */
  sweep(): void {
    [this.earlier, this.current] = [this.current, new Map<string, unknown>()];
  }
}
