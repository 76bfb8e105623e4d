// A record's component is one definition that serves as field, accessor and parameter of the canonical constructor.
import type { Definition, Expression } from "../../native/facts/index.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import type { Defined } from "../../resolve/values.ts";

export const isComponent = (definition: Definition) => definition.kind === "field" && definition.form === "component";

/** The parameters of a method or constructor. The record itself stands for a canonical constructor that is not written. */
export function parametersOf(callable: Definition): readonly Definition[] {
  const record = callable.form === "compact" ? callable.parent : callable.hasMembers ? callable : undefined;
  return record ? record.body!.definitions.filter(isComponent) : callable.parameters;
}

/** The component that a call reads, unless the record writes that accessor out. */
export function accessedComponent({ evaluator }: Resolver, call: Expression): Defined | undefined {
  const denoted = call.kind === "call" && call.arguments.length === 0 ? evaluator.denote(call.operand) : undefined;
  if (denoted?.is !== "defined") return undefined;
  const component = denoted.definitions.find(isComponent);
  const isAccessor = (each: Definition) =>
    each.isCallable && each.scope === component?.scope && each.parameters.length === 0;
  return component && !denoted.definitions.some(isAccessor) ? { ...denoted, definitions: [component] } : undefined;
}
