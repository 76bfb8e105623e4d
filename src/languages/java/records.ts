// A record's component is one definition that serves as field, accessor and parameter of the canonical constructor.
import type { Definition } from "../../native/facts/index.ts";

export const isComponent = (definition: Definition) => definition.kind === "field" && definition.form === "component";

/** The parameters of a method or constructor. The record itself stands for a canonical constructor that is not written. */
export function parametersOf(callable: Definition): readonly Definition[] {
  const record = callable.form === "compact" ? callable.parent : callable.hasMembers ? callable : undefined;
  return record ? record.body!.definitions.filter(isComponent) : callable.parameters;
}

/** Of a name's methods and components, the component that a call without arguments reads. */
export function accessedComponent(definitions: readonly Definition[]): Definition | undefined {
  const component = definitions.find(isComponent);
  const isAccessor = (each: Definition) =>
    each.isCallable && each.scope === component?.scope && each.parameters.length === 0;
  return component && !definitions.some(isAccessor) ? component : undefined;
}
