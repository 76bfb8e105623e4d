// Supertypes that Java implies, the order in which ancestors are searched, and functional interfaces.
import { type Definition, Expression, Flag } from "../../native/facts/index.ts";
import { cached } from "../../resolve/memo.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import type { Rules } from "../../resolve/rules.ts";
import { type Value, defined, instance } from "../../resolve/values.ts";

const OBJECT_METHODS = new Set(["equals", "hashCode", "toString"]);

export const isStandard = (type: Definition) =>
  type.file.isOutside || type.file.path.endsWith(`java/lang/${type.name}.java`);

export const isObject = (type: Definition) => type.name === "Object" && isStandard(type);

/** A type of `java.lang`: the project's own if it is the JDK, else the prelude's. */
export function standardType({ declarations, types }: Resolver, name: string, typeArguments: Value[] = []): Value {
  const own = declarations.under("java.lang", name).filter((each) => each.hasMembers);
  return own.length > 0 ? types.apply(defined(own), typeArguments) : types.builtin(name, typeArguments);
}

export function ancestorRules(resolver: Resolver): Partial<Rules> {
  const { hierarchy, types } = resolver;

  function impliedSuperclass(type: Definition): Value {
    if (type.kind === "enum") return standardType(resolver, "Enum", [instance(type)]);
    if (type.name) return standardType(resolver, "Object");
    // An anonymous class, or the body of an enum's constant.
    return type.type ? types.evaluate(type.type) : instance(type.parent ?? type);
  }

  const abstractMethodOf = cached((type: Definition) => {
    const implemented = new Set<string>();
    for (const ancestor of hierarchy.ancestry(type).order) {
      if (ancestor.kind !== "interface") continue;
      const flag = ancestor.file.isOutside ? Flag.abstract : Flag.declaration;
      const methods = ancestor.body!.definitions.filter((each) => each.isCallable && !OBJECT_METHODS.has(each.name));
      const signature = (method: Definition) => `${method.name}/${method.parameters.length}`;
      const found = methods.find((each) => each.is(flag) && !implemented.has(signature(each)));
      if (found) return found;
      for (const method of methods) implemented.add(signature(method));
    }
    return undefined;
  });

  return {
    // The superclass comes first, so that `super` finds it.
    supertypesOf(type, standard) {
      const written = standard();
      const hasSuperclass = type.kind !== "interface" && written.some(({ form }) => form === "extends");
      if (hasSuperclass || !type.hasMembers || isObject(type)) return written;
      const expression = type.type ?? new Expression("unknown", 0, "", type.scope, type.start);
      const implied = { form: type.name ? "_implied" : "extends", value: impliedSuperclass(type), expression };
      return [implied, ...written];
    },

    // Classes, then interfaces, then `Object`; and each type before all of its own ancestors.
    linearize(type, supertypes) {
      const inherited = supertypes.flatMap(({ value }) =>
        value.is === "instance" ? hierarchy.ancestry(value.type).order : [],
      );
      const order = [...new Set(inherited.reverse())].reverse().filter((each) => each !== type);
      const comesFirst = (each: Definition) => each.kind !== "interface" && !isObject(each);
      const interfaces = order.filter(({ kind }) => kind === "interface");
      return [type, ...order.filter(comesFirst), ...interfaces, ...order.filter(isObject)];
    },

    functionalMember(type) {
      if (type.is !== "instance" || type.type.kind !== "interface") return undefined;
      const method = abstractMethodOf(type.type);
      return method && defined([method], hierarchy.bindingsOf(type), type);
    },
  };
}
