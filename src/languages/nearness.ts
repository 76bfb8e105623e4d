// Which of several files lies nearest to another.

/** How many leading folders two paths share. */
export function sharedFolders(a: string, b: string): number {
  let shared = 0;
  for (let at = 0; at < a.length && a[at] === b[at]; at++) if (a[at] === "/") shared++;
  return shared;
}

/** All the items that tie for the highest score. */
export function best<Item>(items: readonly Item[], score: (item: Item) => number): readonly Item[] {
  if (items.length <= 1) return items;
  const scores = items.map(score);
  const highest = scores.reduce((a, b) => Math.max(a, b));
  return items.filter((_, index) => scores[index] === highest);
}

/** The items that pass the test, or all of them if none does. */
export const preferring = <Item>(items: readonly Item[], test: (item: Item) => boolean) =>
  best(items, (item) => Number(test(item)));
