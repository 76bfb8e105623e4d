import type { Codebase } from "./codebase.ts";
import { type Deadline, NEVER } from "./deadline.ts";

/** Keeps each result for as long as its codebase lasts, unless the deadline cut it short. Callers must not change one. */
export function perCodebase<Key, Result>(compute: (codebase: Codebase, key: Key, deadline: Deadline) => Result) {
  const results = new WeakMap<Codebase, Map<Key, Result>>();
  return (codebase: Codebase, key: Key, deadline: Deadline = NEVER): Result => {
    let known = results.get(codebase);
    if (!known) results.set(codebase, (known = new Map<Key, Result>()));
    let result = known.get(key);
    if (result === undefined) {
      result = compute(codebase, key, deadline);
      if (!deadline.wasHit) known.set(key, result);
    }
    return result;
  };
}
