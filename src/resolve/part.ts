import type { Definition, Expression } from "../native/facts/index.ts";
import { Memo } from "./memo.ts";
import type { Resolver } from "./resolver.ts";
import { UNKNOWN, type Value } from "./values.ts";

/** One concern of the resolver. */
export abstract class Part {
  protected readonly resolver: Resolver;

  constructor(resolver: Resolver) {
    this.resolver = resolver;
  }

  /** A memo that gives unknown where a value depends on itself. */
  protected valueMemo<Key extends Definition | Expression>(compute: (key: Key) => Value): Memo<Key, Value> {
    return new Memo(this.resolver.recursion, compute, () => UNKNOWN);
  }
}
