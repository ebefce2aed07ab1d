export type NumericArray = Float32Array | Int32Array | Uint32Array | Int16Array | Uint16Array | Uint8Array;

/** The value under a key, made and kept if there is none. */
export function once<Key, Value>(known: Map<Key, Value>, key: Key, make: () => Value): Value {
  if (!known.has(key)) known.set(key, make());
  return known.get(key) as Value;
}

export function mapValues<From, To>(record: Record<string, From>, change: (value: From) => To): Record<string, To> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value)]));
}

/** The parts, one after another. */
export function joinArrays<Values extends NumericArray>(
  type: new (length: number) => Values,
  parts: readonly ArrayLike<number>[],
): Values {
  const joined = new type(sumOf(parts, ({ length }) => length));
  let at = 0;
  for (const part of parts) {
    joined.set(part, at);
    at += part.length;
  }
  return joined;
}

export function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

export function sumOf<Item>(items: readonly Item[], valueOf: (item: Item) => number): number {
  return sum(items.map(valueOf));
}

/** NaN for an empty list. */
export function mean(values: readonly number[]): number {
  return sum(values) / values.length;
}
