import { useEffect, useState, type DependencyList } from 'react';
import { messageOf } from '../state/store';
import { Stopped } from '../state/threads';

export interface Result<Value> {
  readonly value?: Value;
  readonly problem?: string;
  /** While it is true, `value` and `problem` are those of earlier dependencies. */
  readonly pending: boolean;
}

/** What `load` last gave. It runs again when the dependencies change, and may return nothing to ask for nothing. */
export function useResult<Value>(
  load: (signal: AbortSignal) => Promise<Value> | undefined,
  dependencies: DependencyList,
): Result<Value> {
  const [last, setLast] = useState<{ value?: Value; problem?: string; from?: DependencyList }>({});
  useEffect(() => {
    const controller = new AbortController();
    const settle = (outcome: object): void => {
      if (!controller.signal.aborted) setLast({ ...outcome, from: dependencies });
    };
    Promise.resolve(load(controller.signal)).then(
      (value) => settle({ value }),
      (error: unknown) => settle(error instanceof Stopped ? {} : { problem: messageOf(error) }),
    );
    return () => controller.abort();
  }, dependencies);
  const { value, problem, from } = last;
  return { value, problem, pending: !from?.every((dependency, index) => dependency === dependencies[index]) };
}
