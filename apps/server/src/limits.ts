import { availableParallelism } from 'node:os';

/** What callers can make the service hold, and for how long. docs/service.md derives its memory bound from these. */
export interface Limits {
  /** Threads; by default one a core. */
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

export function limitsOf({
  workers = availableParallelism(),
  largeWorkers = 1,
  largePixels = 2048 * 1536,
  maxWaiting = WAITING_PER_THREAD * workers,
  maxBodyBytes = 32 * 2 ** 20,
  spareConnections = 1024,
  maxPipelined = 256,
  patienceMs = 30_000,
  stallMs = 5000,
}: Partial<Limits>): Limits {
  const frames = { workers, largeWorkers, largePixels, maxWaiting, maxBodyBytes };
  return { ...frames, spareConnections, maxPipelined, patienceMs, stallMs };
}
