import { closest } from 'fastest-levenshtein';

/** The end of a message about an unknown name: the nearest known one, then all of them. */
export function suggest(unknown: string, known: readonly string[]): string {
  if (known.length === 0) return 'There are none.';
  return `Did you mean "${closest(unknown, known)}"? Known: ${known.join(', ')}.`;
}

/** A few of many names, as in "a, b, c and 7 more". */
export function someOf(names: readonly string[], shown = 3): string {
  return names.slice(0, shown).join(', ') + (names.length > shown ? ` and ${names.length - shown} more` : '');
}

/** As in "1 frame" and "2 frames". */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : plural}`;
}

export function percent(share: number, digits = 1): string {
  return Number.isNaN(share) ? '-' : `${(100 * share).toFixed(digits)}%`;
}
