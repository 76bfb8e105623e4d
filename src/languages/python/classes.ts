// Method resolution order, and attributes of classes and their instances.
import { type Definition, Flag, type SourceFile } from "../../native/facts/index.ts";
import type { Supertype } from "../../resolve/hierarchy.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import type { Use } from "../../resolve/rules.ts";
import { type Defined, type Instance, UNKNOWN, type Value, defined, mapOptions } from "../../resolve/values.ts";

export const METACLASS = "_metaclass";

/** C3. Where the bases allow no order, which Python rejects, the leftmost goes first. */
export function linearize({ hierarchy }: Resolver, type: Definition, supertypes: readonly Supertype[]): Definition[] {
  const bases = supertypes.flatMap(({ value }) => (value.is === "instance" ? value.type : []));
  const order = new Set([type]);
  let lists = bases.map((base) => hierarchy.ancestry(base).order);
  if (lists.length <= 1) return [...new Set([type, ...lists.flat()])];
  for (lists.push(bases); lists.length > 0;) {
    const heads = lists.map((list) => list[0]!);
    const next = heads.find((head) => lists.every((list) => !list.includes(head, 1))) ?? heads[0]!;
    order.add(next);
    lists = lists.map((list) => list.filter((each) => each !== next)).filter((list) => list.length > 0);
  }
  return [...order];
}

/** The class of a value, as `type(value)` gives it. */
export const classOf = (value: Value): Value =>
  mapOptions(value, (option) => (option.is === "instance" ? defined([option.type], option.bound, option) : UNKNOWN));

const isUntyped = (member: Definition) => member.isVariable && !member.type;

/** `self.x = value` neither hides an ancestor's property nor changes the type that an ancestor declares. */
export function withInheritedDeclaration(resolver: Resolver, receiver: Instance, found: Value): Value {
  if (found.is !== "defined" || !found.definitions.every((each) => each.hasOwner && isUntyped(each))) return found;
  const { name } = found.definitions[0]!;
  for (const ancestor of resolver.hierarchy.ancestry(receiver.type).order) {
    const declared = resolver.declarations
      .ownMembers(ancestor, name)
      .find((each) => each.kind === "property" || (each.isVariable && each.type));
    if (declared) return defined([declared], found.bound, receiver);
  }
  return found;
}

export function memberOfMetaclass(resolver: Resolver, type: Defined, name: string, use: Use, from: SourceFile) {
  const { hierarchy, members, types } = resolver;
  if (type.definitions[0]!.kind !== "class") return undefined;
  const written = hierarchy
    .ancestry(type.definitions[0]!)
    .order.flatMap(({ supertypes }) => supertypes)
    .find((supertype) => supertype.name === METACLASS);
  const metaclass = written && types.evaluate(written.operand);
  return metaclass?.is === "instance" ? members.find(metaclass, name, use, from) : undefined;
}

/** An instance of a `NamedTuple` class as the tuple of its fields. Any other value stays as it is. */
export function asTuple({ hierarchy, variables }: Resolver, value: Value): Value {
  if (value.is !== "instance" || value.type.file.isOutside) return value;
  const { opaque, order } = hierarchy.ancestry(value.type);
  if (opaque?.is !== "outside" || !opaque.name.endsWith("NamedTuple")) return value;
  const fields = order.at(-1)!.body!.definitions.filter((each) => each.isVariable && each.type);
  return { is: "tuple", type: "tuple", items: fields.map((field) => variables.read(defined([field], value.bound))) };
}

/** What reading a class's field gives: a member of an enumeration, what a descriptor returns, or the value itself. */
export function readField(resolver: Resolver, field: Definition, value: Value): Value {
  const { hierarchy, inference, members, types } = resolver;
  const owner = field.scope.owner!;
  const { opaque } = hierarchy.ancestry(owner);
  const isEnumeration = opaque?.is === "outside" && opaque.name.startsWith("enum.");
  if (isEnumeration && field.value && !field.name.startsWith("_")) return types.apply(defined([owner]), []);
  return mapOptions(value, (option) => {
    const getter = option.is === "instance" ? members.find(option, "__get__", "call", field.file) : undefined;
    if (getter?.is !== "defined") return option;
    // By custom the last signature is the one for access through an instance.
    const signature = getter.definitions.findLast((each) => each.is(Flag.declaration));
    return inference.resultOf(signature ? { ...getter, definitions: [signature] } : getter, undefined);
  });
}
