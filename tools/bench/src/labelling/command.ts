import { availableParallelism } from 'node:os';
import { runDepthcut } from '../measure';

export const CORES = availableParallelism();

/** The figures of a command that is run for its result, on all cores. */
export function figuresOf(...args: string[]): Record<string, number> {
  return JSON.parse(runDepthcut([...args, '--json'], CORES).stdout) as Record<string, number>;
}
