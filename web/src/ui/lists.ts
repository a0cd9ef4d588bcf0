export function groupBy<Item, Key>(items: readonly Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

export const distinct = <Item>(items: readonly Item[]): Item[] => [...new Set(items)];
export const range = (length: number, from = 0): number[] => Array.from({ length }, (_, i) => from + i);
export const sum = (numbers: readonly number[]): number => numbers.reduce((total, value) => total + value, 0);
export const clamp = (value: number, least: number, most: number): number => Math.max(least, Math.min(most, value));

/** The least and the greatest. Math.min cannot take as many as a chart may have. */
export const extent = (numbers: readonly number[]): [number, number] =>
  numbers.reduce<[number, number]>(
    ([least, most], value) => [Math.min(least, value), Math.max(most, value)],
    [Infinity, -Infinity],
  );

/** `wanted` if it is among the options, and else the first of them. */
export const chosenAmong = <Item>(options: readonly Item[], wanted: Item | undefined): Item | undefined =>
  wanted !== undefined && options.includes(wanted) ? wanted : options[0];
