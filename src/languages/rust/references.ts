// Values carry no references, so where `T`, `&T` and `&mut T` have an impl each, the way a value is written decides.
import { type Definition, type Expression, Flag } from "../../native/facts/index.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import { definitionOf } from "../../resolve/values.ts";

export type Holding = "owned" | "shared" | "mutable";

const MAX_STEPS = 8;

/** facts.scm marks what follows `&` as `constant`, and what follows `&mut` as `override` too. */
export const holdingWritten = (written: Expression | Definition): Holding =>
  written.is(Flag.override) ? "mutable" : written.is(Flag.constant) ? "shared" : "owned";

/** Undefined where there is no telling. */
export function holdingOf(expression: Expression, resolver: Resolver, steps = 0): Holding | undefined {
  if (expression.is(Flag.constant)) return holdingWritten(expression);
  if (steps > MAX_STEPS) return undefined;
  const { evaluator, types } = resolver;
  const inner = (part: Expression | undefined) => part && holdingOf(part, resolver, steps + 1);
  switch (expression.kind) {
    case "self": {
      const method = types.selfGiverAt(expression.scope);
      const self = method?.body!.named("self")[0];
      const written = self?.is(Flag.constant) ? self : method?.parent?.owner;
      return written && holdingWritten(written);
    }
    case "name":
    case "member": {
      const holder = definitionOf(evaluator.denote(expression));
      return holder?.type ? holdingWritten(holder.type) : holder?.isVariable ? inner(holder.value) : undefined;
    }
    case "call": {
      const callee = definitionOf(evaluator.denote(expression.operand));
      // The prelude leaves references out.
      return callee?.returns && !callee.file.isOutside ? holdingWritten(callee.returns) : undefined;
    }
    case "unwrap":
      // What a pattern takes out of a reference is a reference.
      return /^(item|variant)$/.test(expression.name) ? inner(expression.operand) : undefined;
    case "literal":
      return expression.name === "str" ? "shared" : "owned";
    default:
      return expression.kind === "new" ? "owned" : undefined;
  }
}
