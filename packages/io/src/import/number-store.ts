const BLOCK = 2 ** 18;

/** Many short lists of numbers, at four bytes a number. Whole numbers are exact up to 2²⁴, the pixels of the largest frame. */
export class NumberStore {
  private readonly blocks: Float32Array[] = [];
  private used = BLOCK;

  /** Gives the list's address. */
  add(values: readonly number[]): number {
    if (this.used + 1 + values.length > BLOCK) {
      this.blocks.push(new Float32Array(Math.max(BLOCK, 1 + values.length)));
      this.used = 0;
    }
    const [last, start] = [this.blocks.length - 1, this.used];
    this.blocks[last][start] = values.length;
    this.blocks[last].set(values, start + 1);
    this.used += 1 + values.length;
    return last * BLOCK + start;
  }

  get(address: number): number[] {
    const [block, start] = [this.blocks[Math.floor(address / BLOCK)], address % BLOCK];
    return Array.from(block.subarray(start + 1, start + 1 + block[start]));
  }
}
