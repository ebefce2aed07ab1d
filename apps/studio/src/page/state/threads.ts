import { wrap, type Remote } from 'comlink';
import type { Engine } from '../../engine/worker';
import type { Library } from '../../storage/worker';

export class Stopped extends Error {}

interface Running<Api> {
  readonly worker: Worker;
  readonly api: Remote<Api>;
}

/** A web worker that takes one call at a time, starts at the first, and can be stopped in the middle of any. */
class Thread<Api> {
  private running?: Running<Api>;
  private queue: Promise<unknown> = Promise.resolve();
  private readonly waiting = new Set<(reason: Error) => void>();

  constructor(private readonly create: () => Worker) {}

  /** A call whose `signal` aborts before its turn is never made. */
  call<Result>(work: (api: Remote<Api>) => Promise<Result>, signal?: Pick<AbortSignal, 'aborted'>): Promise<Result> {
    const earlier = this.queue;
    const result = new Promise<Result>((resolve, reject) => {
      this.waiting.add(reject);
      void earlier
        .then(() => {
          if (signal?.aborted || !this.waiting.has(reject)) throw new Stopped();
          return work((this.running ??= this.start()).api);
        })
        .then(resolve, reject)
        .finally(() => this.waiting.delete(reject));
    });
    this.queue = result.catch(() => undefined);
    return result;
  }

  /** A call that may be lost, and whose answer the next does not wait for. */
  tell(work: (api: Remote<Api>) => Promise<void>, signal?: AbortSignal): void {
    this.call((api) => Promise.resolve(void work(api)), signal).catch(() => undefined);
  }

  stop(reason: Error = new Stopped()): void {
    this.running?.worker.terminate();
    this.running = undefined;
    for (const reject of this.waiting) reject(reason);
    this.waiting.clear();
  }

  private start(): Running<Api> {
    const worker = this.create();
    worker.onerror = ({ message }) => this.stop(new Error(`A worker failed: ${message ?? 'its script did not load'}.`));
    return { worker, api: wrap<Api>(worker) };
  }
}

const createEngine = (): Worker => new Worker(new URL('../../engine/worker.ts', import.meta.url), { type: 'module' });
const createLibrary = (): Worker => new Worker(new URL('../../storage/worker.ts', import.meta.url), { type: 'module' });

export const viewer = new Thread<Engine>(createEngine);
export const trainer = new Thread<Engine>(createEngine);
export const library = new Thread<Library>(createLibrary);
/** Decodes the frames that are shown, and the one that will be next, so that they wait for no other work. */
export const reader = new Thread<Library>(createLibrary);
