// The functions and variables that are in force at a place, from the file's own code and from what it sources.
import { type Definition, type Scope, type SourceFile } from "../../native/facts/index.ts";
import type { Resolver } from "../../resolve/resolver.ts";

type Sort = "function" | "variable";

interface Search {
  name: string;
  sort: Sort;
  found: Definition[];
  /** For each file that was entered, whether it surely defines the name. */
  visited: Map<SourceFile, boolean>;
}

const MAX_DEPTH = 100;
/** More definitions than this on separate branches are not told apart. */
const MAX_FOUND = 12;

export class Sourcing {
  readonly #resolver: Resolver;

  constructor(resolver: Resolver) {
    this.#resolver = resolver;
  }

  /** Several if branches decide between them; none if nothing proves any. */
  inForce(name: string, sort: Sort, from: Scope, position: number): readonly Definition[] {
    const search: Search = { name, sort, found: [], visited: new Map([[from.file, false]]) };
    let at = position;
    for (let scope: Scope | undefined = from; scope; scope = scope.parent) {
      if (this.#walkBack(search, scope, at, 0)) break;
      // A function may run once the whole file has.
      if (scope.owner) at = from.file.top.end;
    }
    return search.found;
  }

  /** Gathers the definitions before a position, latest first. True once one is met that every path runs through. */
  #walkBack(search: Search, scope: Scope, position: number, depth: number): boolean {
    const own = scope.named(search.name).filter((each) => each.isCallable === (search.sort === "function"));
    const steps = [...own, ...scope.wildcards].filter((each) => endOf(each) <= position);
    for (const step of steps.sort((a, b) => b.nameStart - a.nameStart)) {
      if (search.found.length >= MAX_FOUND) return true;
      const defines = step.kind === "wildcard" ? this.#enter(search, step, depth) : search.found.push(step) > 0;
      if (defines && position <= step.branchEnd) return true;
    }
    return false;
  }

  #enter(search: Search, { value }: Definition, depth: number): boolean {
    const sourced = value && this.#resolver.evaluator.denote(value);
    if (sourced?.is !== "module" || depth >= MAX_DEPTH) return false;
    const { file } = sourced;
    if (!search.visited.has(file)) {
      search.visited.set(file, false);
      search.visited.set(file, this.#walkBack(search, file.top, file.top.end, depth + 1));
    }
    return search.visited.get(file)!;
  }
}

/** Where it has taken effect. */
const endOf = (step: Definition) => (step.kind === "wildcard" ? step.end : step.visibleFrom);
