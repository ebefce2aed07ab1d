import { fileError, type InputFile } from '../input-file';

/** One mapping in a camera file. Keys match whatever their case, underscores and hyphens. */
export class Fields {
  private readonly entries: Map<string, { key: string; value: unknown }>;

  /** `path` leads from the top of the file to this mapping. */
  constructor(
    private readonly file: InputFile,
    mapping: object,
    readonly path: readonly string[] = [],
    private readonly parent?: Fields,
  ) {
    const entries: [string, unknown][] = Object.entries(mapping);
    this.entries = new Map(entries.map(([key, value]) => [simplify(key), { key, value: value ?? undefined }]));
  }

  /** As the file spells them. */
  get keys(): string[] {
    return [...this.entries.values()].flatMap(({ key, value }) => (value === undefined ? [] : key));
  }

  /** The mappings and lists in it. */
  get children(): Fields[] {
    return this.keys.flatMap((key) => this.child(key) ?? []);
  }

  /** This mapping and those that it lies in. */
  get lineage(): Fields[] {
    return [this, ...(this.parent?.lineage ?? [])];
  }

  /** Even if its value is null. */
  has(key: string): boolean {
    return this.entries.has(simplify(key));
  }

  /** The value of the first of these keys that is there. */
  get(...keys: string[]): unknown {
    return this.find(keys)?.value;
  }

  number(...keys: string[]): number | undefined {
    const entry = this.find(keys);
    return entry && this.toNumber(entry.key, entry.value);
  }

  text(key: string): string | undefined {
    const value = this.get(key);
    return typeof value === 'string' ? value : undefined;
  }

  flag(key: string): boolean | undefined {
    const value = this.get(key);
    if (value === undefined || typeof value === 'boolean') return value;
    if (typeof value === 'object') return undefined;
    if (/^(true|false)$/i.test(this.text(key) ?? '')) return /true/i.test(this.text(key) ?? '');
    throw this.error(`"${key}" must be true or false.`);
  }

  /** A list, a list of rows, numbers in a line, or the `{ rows, cols, data }` of ROS and OpenCV, as one flat list. */
  numbers(...keys: string[]): number[] | undefined {
    const entry = this.find(keys);
    if (!entry) return undefined;
    const held = this.child(entry.key)?.get('data') ?? entry.value;
    const list = typeof held === 'string' && /\d\.?[\s,]+[-\d]/.test(held) ? held.trim().split(/[\s,]+/) : held;
    return Array.isArray(list) ? list.flat().map((value) => this.toNumber(entry.key, value)) : undefined;
  }

  child(key: string): Fields | undefined {
    const value = this.get(key);
    return typeof value === 'object' && value ? new Fields(this.file, value, [...this.path, key], this) : undefined;
  }

  /** A bare matrix, as a mapping that holds it under `K`. */
  asMatrix(key: string): Fields | undefined {
    const value = this.get(key);
    const isList = Array.isArray(value) && value.flat().every((part) => typeof part === 'number');
    const isMatrix = isList || this.child(key)?.has('data') || /^([-+\d.e]+\s+){8}/.test(this.text(key) ?? '');
    return isMatrix ? new Fields(this.file, { K: value }, [...this.path, key], this) : undefined;
  }

  error(cause: string): Error {
    return fileError(this.file, this.path.length > 0 ? `under "${this.path.join('.')}", ${cause}` : cause);
  }

  private find(keys: string[]): { key: string; value: unknown } | undefined {
    return keys.map((key) => this.entries.get(simplify(key))).find((entry) => entry?.value !== undefined);
  }

  private toNumber(key: string, value: unknown): number {
    const number = typeof value === 'string' && value.trim() ? Number(value) : value;
    if (typeof number === 'number' && Number.isFinite(number)) return number;
    const found = typeof value === 'object' && value ? 'a list or a mapping' : `"${String(value)}"`;
    throw this.error(`"${key}" must be a number such as 525.5, not ${found}.`);
  }
}

function simplify(key: string): string {
  return key.toLowerCase().replace(/[\s_.-]/g, '');
}
