import { fitWorkers } from '@depthcut/runner/internal';

/** What callers can make the service hold, and for how long. docs/service.md derives its memory bound from these. */
export interface Limits {
  /** Threads; by default one a core, as far as the bound fits the machine's memory. */
  readonly workers: number;
  /** Further threads, for large frames alone, which run only while there are any; by default one. */
  readonly largeWorkers: number;
  /** A frame with more pixels is large; by default 2048×1536. */
  readonly largePixels: number;
  /** How many requests may wait for a thread; by default two a thread. */
  readonly maxWaiting: number;
  /** By default 32 MiB. */
  readonly maxBodyBytes: number;
  /** Open connections, besides those of the requests that were let in. */
  readonly spareConnections: number;
  /** Requests, on all connections together, that were sent before the one ahead of them was answered. */
  readonly maxPipelined: number;
  /** The time for a request to arrive, for a caller to take more of its answer, and for the service to close. */
  readonly patienceMs: number;
  /** How long a caller may send or take nothing while it is in the way of others. */
  readonly stallMs: number;
}

const WAITING_PER_THREAD = 2;
/** The bound's MiB for a thread of each lane, beyond what its stages declare. */
const THREAD_MEMORY = { ordinary: 400, large: 1300 };

/** `declared` is the memory that the stages of all models declare, in MiB. */
export function limitsOf(given: Partial<Limits>, declared = 0): Limits {
  const { largeWorkers = 1, largePixels = 2048 * 1536, maxBodyBytes = 32 * 2 ** 20 } = given;
  const { spareConnections = 1024, maxPipelined = 256, patienceMs = 30_000, stallMs = 5000 } = given;
  const body = maxBodyBytes / 2 ** 20;
  const each = THREAD_MEMORY.ordinary + body * (3 + (given.maxWaiting === undefined ? WAITING_PER_THREAD : 0));
  const besides = largeWorkers * (THREAD_MEMORY.large + declared + 2 * body) + body * (given.maxWaiting ?? 0);
  const { workers = fitWorkers(declared, { each, besides }), maxWaiting = WAITING_PER_THREAD * workers } = given;
  const frames = { workers, largeWorkers, largePixels, maxWaiting, maxBodyBytes };
  return { ...frames, spareConnections, maxPipelined, patienceMs, stallMs };
}
