import { InputError } from '@depthcut/core';

/** The result of `work`; or, if it meets a bad input, nothing, with the message added to `problems`. */
export async function noteProblem<Result>(
  problems: string[],
  work: () => Promise<Result>,
): Promise<Result | undefined> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    problems.push(error.message);
    return undefined;
  }
}

const MOST_OF_A_KIND = 3;
const MOST_KINDS = 10;

/** Tells of each message in turn whether it is among the first few of its kind. */
export function fewOfEachKind(kindOf: (message: string) => string, mostKinds = Infinity): (message: string) => boolean {
  const counts = new Map<string, number>();
  return (message) => {
    const kind = kindOf(message);
    const count = (counts.get(kind) ?? 0) + 1;
    counts.set(kind, count);
    return count <= MOST_OF_A_KIND && counts.size <= mostKinds;
  };
}

/** The first few problems of each kind, and a count of the others. A kind is a message without its names and numbers. */
export function sumUpProblems(problems: readonly string[]): string[] {
  const kindOf = (problem: string): string =>
    problem.replace(/^.*?: /, '').replace(/"[^"]*"|\S*(?:[\d/\\]|\.\w)\S*/g, '');
  const shown = problems.filter(fewOfEachKind(kindOf, MOST_KINDS));
  const hidden = problems.length - shown.length;
  return hidden > 0 ? [...shown, `and ${hidden} more. --json lists them all.`] : shown;
}
