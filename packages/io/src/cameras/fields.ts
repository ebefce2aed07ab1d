import { fileError, type InputFile } from '../input-file';

/** One mapping in a camera file. Keys match whatever their case, underscores and hyphens. */
export class Fields {
  private readonly entries: Map<string, { key: string; value: unknown }>;

  /** `path` leads from the top of the file to this mapping. */
  constructor(
    private readonly file: InputFile,
    mapping: object,
    readonly path: readonly string[] = [],
  ) {
    const entries: [string, unknown][] = Object.entries(mapping);
    this.entries = new Map(
      entries.filter(([, value]) => value !== null).map(([key, value]) => [simplify(key), { key, value }]),
    );
  }

  /** As the file spells them. */
  get keys(): string[] {
    return [...this.entries.values()].map(({ key }) => key);
  }

  /** The value of the first of these keys that is there. */
  get(...keys: string[]): unknown {
    return this.find(keys)?.value;
  }

  number(...keys: string[]): number | undefined {
    const entry = this.find(keys);
    return entry && this.toNumber(entry.key, entry.value);
  }

  /** A list, a list of rows, or the `{ rows, cols, data }` of ROS and OpenCV, as one flat list. */
  numbers(...keys: string[]): number[] | undefined {
    const entry = this.find(keys);
    if (!entry) return undefined;
    const list = Array.isArray(entry.value) ? entry.value : this.child(entry.key)?.get('data');
    return Array.isArray(list) ? list.flat().map((value) => this.toNumber(entry.key, value)) : undefined;
  }

  child(key: string): Fields | undefined {
    const value = this.get(key);
    return typeof value === 'object' && value ? new Fields(this.file, value, [...this.path, key]) : undefined;
  }

  error(cause: string): Error {
    return fileError(this.file, this.path.length > 0 ? `under "${this.path.join('.')}", ${cause}` : cause);
  }

  private find(keys: string[]): { key: string; value: unknown } | undefined {
    return keys.map((key) => this.entries.get(simplify(key))).find(Boolean);
  }

  private toNumber(key: string, value: unknown): number {
    const number = typeof value === 'string' && value.trim() ? Number(value) : value;
    if (typeof number === 'number' && Number.isFinite(number)) return number;
    const found =
      typeof value === 'string' ? `"${value}"` : typeof value === 'object' ? 'a list or a mapping' : typeof value;
    throw this.error(`"${key}" must be a number such as 525.5, not ${found}.`);
  }
}

function simplify(key: string): string {
  return key.toLowerCase().replace(/[\s_.-]/g, '');
}
