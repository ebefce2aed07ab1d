/** The three axes or channels, as a tuple. */
export function triple<Item>(make: (index: number) => Item): [Item, Item, Item] {
  return [make(0), make(1), make(2)];
}
