// Modules by their full names, and what a capitalised name means under the aliases in reach.
import { groupBy } from "../../group-by.ts";
import { type Definition, type Expression, Flag, type Scope, type SourceFile } from "../../native/facts/index.ts";
import { cached } from "../../resolve/memo.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import { UNKNOWN, type Value, defined, outside } from "../../resolve/values.ts";

export const isModule = ({ kind }: Definition) => kind === "module" || kind === "interface";

/**
 * The module, protocol, implementation or `quote` whose functions are local in a scope. Within `unquote`, that is the
 * one around the `quote` again.
 */
export function homeOf(scope: Scope): Definition | undefined {
  let unquoted = 0;
  for (let around = scope.enclosing; around; around = around.parent) {
    if (around.form === "unquote") unquoted++;
    else if (around.form === "quote" ? unquoted-- <= 0 : isModule(around) || around.kind === "extension") return around;
  }
  return undefined;
}

/** The module that a scope is written in, even within a `quote`. */
export function moduleAround(scope: Scope): Definition | undefined {
  let around = scope.enclosing;
  while (around && !isModule(around)) around = around.parent;
  return around;
}

/** The alias of a name that a scope holds at a position: an `alias`, or the start of a nested module's name. */
function aliasIn(scope: Scope, name: string, position: number): Definition | undefined {
  return scope.named(name).findLast((each) => each.kind === "import" && !each.is(Flag.hidden) && each.end <= position);
}

const pathOf = (module: Definition) => [...(module.owner?.path ?? []), module.name];

export class Modules {
  readonly #resolver: Resolver;

  constructor(resolver: Resolver) {
    this.#resolver = resolver;
  }

  /** Undefined if the name is computed, or depends on where a macro is used. */
  readonly fullNameOf: (module: Definition) => string | undefined = cached((module: Definition) => {
    const [first = "", ...rest] = pathOf(module);
    const home = homeOf(module.scope);
    if (first === "Elixir") return rest.join(".");
    if (!module.name || (module.owner && !module.owner.path)) return undefined;
    if (!home) {
      const aliased = rest.length > 0 && aliasIn(module.scope, first, module.start)?.value?.path;
      return [...(aliased || [first]), ...rest].join(".");
    }
    const outer = isModule(home) ? this.fullNameOf(home) : undefined;
    return outer && [outer, ...(first === "__MODULE__" ? rest : [first, ...rest])].join(".");
  });

  readonly #byFullName = cached((name: string) =>
    this.#resolver.declarations
      .defined(name.slice(name.lastIndexOf(".") + 1))
      .filter((each) => isModule(each) && this.fullNameOf(each) === name),
  );

  /** A name that no module here has is outside, though it may be the start of one that is not. */
  named(name: string, from: SourceFile): Value {
    const all = this.#byFullName(name);
    const own = all.filter(({ file }) => file === from);
    return all.length === 0 ? outside(name) : defined(own.length > 0 ? own : all);
  }

  /** `Outer.Name`, where the receiver is what `Outer` means. */
  under(receiver: Value, name: string, from: SourceFile): Value {
    const outer =
      receiver.is === "defined"
        ? this.fullNameOf(receiver.definitions[0]!)
        : receiver.is === "outside" && receiver.name;
    return outer ? this.named(outer === "Elixir" ? name : `${outer}.${name}`, from) : UNKNOWN;
  }

  readonly #nestedByFirstName = cached((body: Scope) =>
    groupBy(body.definitions.filter(isModule), (each) => pathOf(each)[0]),
  );

  /** What a name stands for by an alias that is written in reach. */
  aliased({ name, scope: from, start, file }: Expression): Value | undefined {
    for (let scope: Scope | undefined = from; scope; scope = scope.parent) {
      const { owner } = scope;
      const alias = aliasIn(scope, name, start);
      // Nested modules are kept in the scope of the module, and aliases in that of its block.
      const holder = owner ? scope : scope.parent?.owner && scope.parent;
      const nested =
        holder &&
        this.#nestedByFirstName(holder)
          .get(name)
          ?.findLast((each) => each.start <= start);
      if (alias && !(nested && nested.start > alias.start)) return this.#resolver.names.follow([alias], "value");
      if (!nested || name === "Elixir") continue;
      return nested.hasOwner ? this.under(defined([holder.owner!]), name, file) : defined([nested]);
    }
    return undefined;
  }
}
