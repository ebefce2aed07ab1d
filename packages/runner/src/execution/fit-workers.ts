// How many workers to start where the user names no number. All memory is in MiB.
import { availableParallelism, totalmem } from 'node:os';

/** The rest is left to the system and other programs. */
const SHARE_OF_MACHINE = 0.75;
/** What the process holds with no worker. */
const PROCESS_MEMORY = 300;
/** What a worker holds on a usual frame, beyond what its stages declare. */
export const WORKER_MEMORY = 200;

let restriction: (declared: number) => number = () => Infinity;

/** A further limit for this process: the most workers, given the memory that their stages declare. */
export function restrictWorkers(most: typeof restriction): void {
  restriction = most;
}

/** What all workers together may hold: of the machine's memory, or of its control group's where that is less. */
export function workersRoom(): number {
  return Math.min(SHARE_OF_MACHINE * totalmem(), process.constrainedMemory() || Infinity) / 2 ** 20 - PROCESS_MEMORY;
}

/** One a core, but no more than there is room for, and at least one. `besides` is held once, whatever their number. */
export function fitWorkers(declared: number, { each = WORKER_MEMORY, besides = 0 } = {}): number {
  const fitting = Math.floor((workersRoom() - besides) / (each + declared));
  return Math.max(1, Math.min(availableParallelism(), fitting, restriction(declared)));
}
