import { createHash } from "node:crypto";

/** The same choices for the same seed. */
export function seededRandom(seed: number) {
  let draws = 0;
  const below = (limit: number) => createHash("sha1").update(`${seed}:${draws++}`).digest().readUInt32BE() % limit;
  return { below, pick: <Item>(items: readonly Item[]) => items[below(items.length)] };
}
