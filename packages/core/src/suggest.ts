import { closest } from 'fastest-levenshtein';

/** The end of a message about an unknown name: the nearest known one, then all of them. */
export function suggest(unknown: string, known: readonly string[]): string {
  if (known.length === 0) return 'There are none.';
  return `Did you mean "${closest(unknown, known)}"? Known: ${known.join(', ')}.`;
}
