/** A priority queue of the whole numbers below `capacity`. Equal keys leave in the order of their numbers. */
export class MinHeap {
  size = 0;
  /** Each item's latest key. */
  readonly keys: Float64Array;
  private readonly items: Int32Array;
  /** Each item's place in `items`, or −1. */
  private readonly places: Int32Array;

  constructor(capacity: number) {
    this.keys = new Float64Array(capacity);
    this.items = new Int32Array(capacity);
    this.places = new Int32Array(capacity).fill(-1);
  }

  /** The item with the lowest key. */
  get top(): number {
    return this.items[0];
  }

  /** Adds an item, or changes its key. */
  set(item: number, key: number): void {
    this.keys[item] = key;
    this.settle(item, this.places[item] < 0 ? this.size++ : this.places[item]);
  }

  remove(item: number): void {
    const last = this.items[--this.size];
    if (last !== item) this.settle(last, this.places[item]);
    this.places[item] = -1;
  }

  private precedes(first: number, second: number): boolean {
    return this.keys[first] < this.keys[second] || (this.keys[first] === this.keys[second] && first < second);
  }

  /** Moves an item up or down from `place` to where it belongs. */
  private settle(item: number, place: number): void {
    const { items, places, size } = this;
    while (place > 0 && this.precedes(item, items[(place - 1) >> 1])) {
      const parent = (place - 1) >> 1;
      items[place] = items[parent];
      places[items[place]] = place;
      place = parent;
    }
    for (let child = 2 * place + 1; child < size; child = 2 * place + 1) {
      if (child + 1 < size && this.precedes(items[child + 1], items[child])) child++;
      if (!this.precedes(items[child], item)) break;
      items[place] = items[child];
      places[items[place]] = place;
      place = child;
    }
    items[place] = item;
    places[item] = place;
  }
}
