// Sums, groups and ranks. Node 20 has neither `Math.sumPrecise` nor `Map.groupBy`.

export const sumOf = <Item>(items: readonly Item[], valueIn: (item: Item) => number): number =>
  items.reduce((sum, item) => sum + valueIn(item), 0);

/** In the order of each key's first item. */
export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

/** How many of the sorted items have a value up to `limit`. O(log items). */
export function countUpTo<Item>(items: readonly Item[], limit: number, valueIn: (item: Item) => number): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (valueIn(items[middle] as Item) <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}
