// Operations that take a value out of another: an element, an index, `await`, a dereference.
import type { Expression, SourceFile } from "../native/facts/index.ts";
import { Part } from "./part.ts";
import { type Instance, UNKNOWN, type Value, mapOptions, union } from "./values.ts";

function literalPosition(key: Expression | undefined): number | undefined {
  return key?.kind === "literal" && /^\d+$/.test(key.detail) ? Number(key.detail) : undefined;
}

export class Unwrapper extends Part {
  /** Applies an `unwrap` expression's operation to its operand's value. */
  unwrap(value: Value, expression: Expression): Value {
    return this.apply(value, expression.name, expression.file, expression.arguments);
  }

  apply(value: Value, operation: string, from: SourceFile, keys: readonly Expression[] = []): Value {
    return mapOptions(value, (option) => this.#applyToOption(option, operation, from, keys));
  }

  #applyToOption(value: Value, operation: string, from: SourceFile, keys: readonly Expression[]): Value {
    const { types } = this.resolver;
    if (value.is === "unknown" || value.is === "nothing") return value;
    const picks = operation === "item" || operation === "index";
    if (value.is === "tuple" && (picks || operation === "element") && value.items.length > 0) {
      const position = picks ? literalPosition(keys[0]) : undefined;
      return (position === undefined ? undefined : value.items[position]) ?? union(value.items);
    }
    // `Stack[int]` where brackets also index.
    if (value.is === "defined" && operation === "index") {
      return types.specialize(
        value,
        keys.map((key) => types.evaluate(key)),
      );
    }
    const chains =
      this.resolver.rules.unwrap?.[operation] ??
      (operation === "item" ? this.resolver.rules.unwrap?.element : undefined);
    for (const chain of chains ?? []) {
      // Something outside seems to have every member, which says nothing about it.
      if (value.is === "outside" && chain.length > 0) continue;
      const result = this.#follow(value, chain, from);
      if (result) return value.is === "outside" && value.holdsOthers ? UNKNOWN : result;
    }
    return value.is === "outside" && !value.holdsOthers ? value : UNKNOWN;
  }

  #follow(start: Value, chain: readonly string[], from: SourceFile): Value | undefined {
    const { inference, members, variables } = this.resolver;
    let value = start;
    for (const name of chain) {
      const member = members.find(value, name, "call", from);
      if (!member) return undefined;
      const isMethod =
        member.is === "defined" && member.definitions[0]!.isCallable && member.definitions[0]!.kind !== "property";
      value = isMethod
        ? inference.resultOf(member, undefined)
        : member.is === "outside"
          ? UNKNOWN
          : variables.read(member);
    }
    return value;
  }

  /** What an instance hands missing members on to, if anything. */
  forward(value: Instance, operation: string): Value | undefined {
    const { hierarchy, members } = this.resolver;
    const { order } = hierarchy.ancestry(value.type);
    const chain = this.resolver.rules.unwrap?.[operation]?.find(
      ([name]) => name !== undefined && members.search(order, value, name, "call"),
    );
    return chain && this.#follow(value, chain, value.type.file);
  }
}
