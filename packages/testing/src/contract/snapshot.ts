/** A deep copy of a value's data. Its functions are left out. */
export function snapshot(value: unknown): unknown {
  if (typeof value === 'function') return undefined;
  if (typeof value !== 'object' || value === null) return value;
  if (ArrayBuffer.isView(value)) return (value as Uint8Array).map((entry) => entry);
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, snapshot(part)]));
}

/** The path at which two values' data first differ; undefined if they do not. */
export function firstDifference(path: string, first: unknown, second: unknown): string | undefined {
  if (typeof first === 'function' || typeof second === 'function' || Object.is(first, second)) return undefined;
  if (typeof first !== 'object' || typeof second !== 'object' || !first || !second) return path;
  if (ArrayBuffer.isView(first)) {
    const [these, those] = [first, second] as Uint8Array[];
    if (these.length !== those.length) return `${path}.length`;
    const index = these.findIndex((entry, at) => !Object.is(entry, those[at]));
    return index < 0 ? undefined : `${path}[${index}]`;
  }
  const [these, those] = [first, second] as Record<string, unknown>[];
  const keys = Object.keys({ ...these, ...those });
  return keys.map((key) => firstDifference(`${path}.${key}`, these[key], those[key])).find(Boolean);
}
