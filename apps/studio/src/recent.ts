/** Keeps the values of the keys last asked for. A failure is not kept. */
export class Recent<Value> {
  private readonly values = new Map<string, Promise<Value>>();

  constructor(private readonly capacity: number) {}

  /** Without making it any more recent. */
  peek(description: unknown): Promise<Value> | undefined {
    return this.values.get(JSON.stringify(description));
  }

  get(description: unknown, create: () => Promise<Value>): Promise<Value> {
    const key = JSON.stringify(description);
    const value = this.values.get(key) ?? create();
    this.values.delete(key);
    this.values.set(key, value);
    value.catch(() => this.values.delete(key));
    const [oldest] = this.values.keys();
    if (this.values.size > this.capacity) this.values.delete(oldest);
    return value;
  }
}
