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

/** A few of many names, as in "a, b, c and 7 more". */
export function someOf(names: readonly string[], shown = 3): string {
  return names.slice(0, shown).join(', ') + (names.length > shown ? ` and ${names.length - shown} more` : '');
}
