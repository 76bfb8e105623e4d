// What a name means in Java, where that differs from searching the scopes outwards.
import { type Definition, type Expression, Flag } from "../../native/facts/index.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import type { Rules, Use } from "../../resolve/rules.ts";
import { type Value, defined, definitionOf, outside } from "../../resolve/values.ts";
import { isComponent } from "./records.ts";

/** Methods, variables and types have separate names. A type may stand where a variable does, before a dot. */
function fits(definition: Definition, use: Use): boolean {
  if (use === "call") return (definition.isCallable && definition.kind !== "constructor") || isComponent(definition);
  return definition.hasMembers || definition.kind === "typeParameter" || (use === "value" && definition.isVariable);
}

/** Whether a name stands in `extends` or `implements`, where the type's members are not in scope yet. */
function isInSupertypes({ scope, start }: Expression): boolean {
  const supertypes = scope.owner?.hasMembers ? scope.owner.supertypes : [];
  if (supertypes.length === 0) return false;
  const from = Math.min(...supertypes.map((each) => each.start));
  return start >= from && start < (scope.definitions.find((each) => each.start > from)?.start ?? scope.end);
}

/** Static imports of one name from several classes are overloads of each other. */
function asOverloads(value: Value): Value {
  if (value.is !== "union") return value;
  const methods = value.parts.flatMap((part) => (part.is === "defined" ? part.definitions : []));
  return methods.length > 0 ? defined(methods) : value;
}

/** Private members and an interface's static methods are not members of subtypes. */
function withoutUninherited(found: Value | undefined, receiver: Value): Value | undefined {
  const type = definitionOf(receiver);
  if (found?.is !== "defined" || !type?.hasMembers) return found;
  const isInherited = (each: Definition) =>
    each.parent === type ||
    !(each.is(Flag.private) || (each.isCallable && each.is(Flag.static) && each.parent?.kind === "interface"));
  if (found.definitions.every(isInherited)) return found;
  const definitions = found.definitions.filter(isInherited);
  return definitions.length > 0 ? { ...found, definitions } : undefined;
}

export function lookupRules(resolver: Resolver): Partial<Rules> {
  const { declarations, hierarchy, members, names, variables } = resolver;

  /** A `case` label or an annotation's key, which names a member of the type that the queries keep in a variable. */
  function labelled(label: Expression, use: Use): Value | undefined {
    const isKey = use === "call";
    const subject = names.lexical(isKey ? "@" : "case", label.scope, label.start, "value");
    const type = subject && variables.read(subject);
    if (!type || !(isKey || definitionOf(type)?.kind === "enum")) return undefined;
    return members.of(type, label.name, use, label.file);
  }

  function inSupertypes({ name, scope, start, file }: Expression): Value {
    const parameter = scope.named(name).find(({ kind }) => kind === "typeParameter");
    if (parameter) return defined([parameter]);
    return names.lexical(name, scope.parent!, start, "type") ?? names.global(name, file, "type");
  }

  /** A method that nothing here declares may be inherited from outside, and give back the project's values. */
  function inheritedFromOutside({ name, scope }: Expression): Value | undefined {
    for (let owner = scope.enclosing; owner; owner = owner.parent) {
      if (owner.hasMembers && hierarchy.ancestry(owner).opaque) return outside(name, true);
    }
    return undefined;
  }

  return {
    fits,
    implicitSelf: true,

    lookup(name, use, standard) {
      if (name.is(Flag.imported)) return outside(name.name);
      if (use === "type") return isInSupertypes(name) ? inSupertypes(name) : standard();
      if (name.is(Flag.constant)) return labelled(name, use) ?? standard();
      if (use === "value") return standard();
      const found = asOverloads(standard());
      return (found.is === "outside" && found.name === name.name && inheritedFromOutside(name)) || found;
    },

    // On-demand imports of packages, `java.lang` among them. The resolver follows those of types.
    extraName(scope, name, use) {
      if (scope.id !== 0 || use === "call") return undefined;
      for (const wildcard of scope.named("*")) {
        const key = wildcard.value?.path?.join(".");
        const found = key && declarations.inNamespace(key, name, use, scope.file);
        if (found) return found;
      }
      return declarations.inNamespace("java.lang", name, use, scope.file);
    },

    member(receiver, name, use, from, standard) {
      if (receiver.is === "outside" && use !== "call")
        return declarations.inNamespace(receiver.name, name, use, from) ?? standard();
      const found = withoutUninherited(standard(), receiver);
      if (found) return found;
      // A static import may name a method, and `outer.new Inner()` names a type.
      if (receiver.is === "defined" && use === "value") return members.find(receiver, name, "call", from);
      const mayCreate = receiver.is === "instance" && !receiver.isSelf && use === "call";
      return mayCreate ? members.find(receiver, name, "type", from) : undefined;
    },
  };
}
