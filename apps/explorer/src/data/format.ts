import type { Figure } from '@depthcut/report/internal';
import type { Value } from './run';

const WHOLE = new Intl.NumberFormat('en', { maximumFractionDigits: 0 });
const COMPACT = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });

export function formatValue(value: Value, format: Figure['format']): string {
  if (value === null) return '–';
  if (format === 'count') return WHOLE.format(value);
  return format === 'percent' ? `${(100 * value).toFixed(1)}%` : value.toFixed(3);
}

/** As in "1 frame" and "12.3K pixels". */
export function counted(count: number, plural: string): string {
  return `${(count < 10_000 ? WHOLE : COMPACT).format(count)} ${count === 1 ? plural.slice(0, -1) : plural}`;
}

export function milliseconds(time: number): string {
  return time < 100 ? time.toFixed(1) : WHOLE.format(time);
}

export function difference(value: Value | undefined, before: Value | undefined): Value {
  return typeof value === 'number' && typeof before === 'number' ? value - before : null;
}

/** A sorted copy. What has no value comes last either way. */
export function sortBy<Item>(items: readonly Item[], key: (item: Item) => Value | string, descending = false): Item[] {
  const { compare } = new Intl.Collator('en', { numeric: true });
  const keyed = items.map((item) => ({ item, value: key(item) }));
  keyed.sort(({ value: first }, { value: second }) => {
    if (first === null || second === null) return Number(first === null) - Number(second === null);
    const order = typeof first === 'string' ? compare(first, String(second)) : first - Number(second);
    return descending ? -order : order;
  });
  return keyed.map(({ item }) => item);
}
