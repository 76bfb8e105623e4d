// How one call answers several targets.
import { CancelledError, UserError } from "../../errors.ts";

/** Of one target. Each costs a search, and a name such as `__init__` has thousands. */
export const MAX_DEFINITIONS = 50;

export const tooManyDefinitions = (target: string, count: number) =>
  `"${target}" has ${count} meanings, of which ${MAX_DEFINITIONS} are answered. Narrow it as Owner.name or path:name.`;

/** One target's failure is an answer too, and must not stop the others. */
export function orFailure<Result>(answer: () => Result, failure: (message: string) => Result): Result {
  try {
    return answer();
  } catch (error) {
    if (error instanceof UserError && !(error instanceof CancelledError)) return failure(error.message);
    throw error;
  }
}

/** The first of each list, then the second of each, and so on: the order in which a tight budget treats them fairly. */
export const inTurn = <Item>(lists: readonly (readonly Item[])[]): Item[] =>
  lists
    .flatMap((list) => list.map((item, rank) => ({ item, rank })))
    .sort((a, b) => a.rank - b.rank)
    .map(({ item }) => item);
