// The supertypes that Kotlin and Scala imply, and the order in which Scala searches its traits.
import { type Definition, Expression } from "../../native/facts/index.ts";
import type { Supertype } from "../../resolve/hierarchy.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import { type Value, definitionOf, instance } from "../../resolve/values.ts";
import { standardType } from "../java/ancestors.ts";
import { isScala } from "./shapes.ts";

const isClass = ({ value }: Supertype) => definitionOf(value)?.kind === "class";

export function supertypesOf(resolver: Resolver, type: Definition, written: readonly Supertype[]): Supertype[] {
  const expression = new Expression("unknown", 0, "", type.scope, type.start);
  const implied = (value: Value): Supertype => ({ form: "_implied", value, expression });
  if (!type.hasMembers) return [...written];
  const all = [...written];
  const isCase = type.form === "entry" || (type.form === "case" && written.length === 0);
  if (isCase && type.parent) all.push(implied(instance(type.parent)));
  const root =
    type.kind === "enum" ? standardType(resolver, "Enum", [instance(type)]) : standardType(resolver, "Object");
  // The superclass comes first, so that `super` finds it.
  const ordered = isScala(type) ? all : all.toSorted((a, b) => Number(isClass(b)) - Number(isClass(a)));
  return [...ordered, implied(root)];
}

/** A later trait comes before an earlier one. A self type only lends its members, so it comes after them all. */
export function withMixinOrder(type: Definition, supertypes: readonly Supertype[]): readonly Supertype[] {
  if (!isScala(type)) return supertypes;
  const isLent = ({ form }: Supertype) => form === "_self";
  return [...supertypes.filter((each) => !isLent(each)).reverse(), ...supertypes.filter(isLent)];
}
