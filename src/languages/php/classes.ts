// Traits, the order in which ancestors are searched, and the members that only doc comments declare.
import { type Definition, Expression, Flag, type SourceFile } from "../../native/facts/index.ts";
import type { Supertype } from "../../resolve/hierarchy.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import type { Rules, Use } from "../../resolve/rules.ts";
import { type Defined, type Instance, type Value, defined, definitionOf, instance } from "../../resolve/values.ts";
import type { PhpDoc } from "./phpdoc.ts";

export function classRules(resolver: Resolver, docs: PhpDoc) {
  const { declarations, hierarchy, members, types } = resolver;

  const withTypeArguments = (type: Definition) => (supertype: Supertype) => {
    const parent = definitionOf(supertype.value);
    const documented = parent && docs.supertypesOf(type).map((each) => types.evaluate(each));
    return { ...supertype, value: documented?.find((each) => definitionOf(each) === parent) ?? supertype.value };
  };

  /** `$this->a = 1` declares a property only if no ancestor does. A trait's abstract method yields to a real one. */
  function declared(found: Defined, receiver: Instance | Defined, name: string, use: Use): Value {
    const isPlaceholder = (each: Definition) =>
      each.hasOwner || (each.is(Flag.abstract) && each.parent?.kind === "trait");
    if (!found.definitions.some(isPlaceholder)) return found;
    const isReal = (each: Definition) =>
      !isPlaceholder(each) && each.isCallable === (use === "call") && each.parent?.kind !== "interface";
    for (const type of hierarchy.ancestry(definitionOf(receiver)!).order) {
      const real = declarations.ownMembers(type, name).filter(isReal);
      if (real.length > 0) return { ...found, definitions: real };
    }
    return found;
  }

  const mixinsInUse = new Set<Definition>();

  function magic(receiver: Instance | Defined, name: string, use: Use, from: SourceFile): Value | undefined {
    const type = definitionOf(receiver)!;
    const { order } = hierarchy.ancestry(type);
    const bound = hierarchy.bindingsOf(instance(type, receiver.bound));
    const fits = (each: Definition) => each.name === name && each.isCallable === (use === "call");
    const member = order.flatMap(docs.magicMembersOf).find(fits);
    if (member) return defined([member], bound, receiver);
    if (mixinsInUse.has(type)) return undefined;
    mixinsInUse.add(type);
    try {
      const mixins = order.flatMap(docs.mixinsOf).map((each) => types.substitute(types.evaluate(each), bound));
      return mixins.map((mixin) => members.find(mixin, name, use, from)).find(Boolean);
    } finally {
      mixinsInUse.delete(type);
    }
  }

  const rules = {
    constructorName: "__construct",
    callOperator: "__invoke",
    fits: (definition, use) => (use === "type" ? definition.hasMembers : definition.isCallable === (use === "call")),

    supertypesOf(type, standard) {
      const written = standard().map(withTypeArguments(type));
      if (type.kind !== "enum") return written;
      const expression = new Expression("unknown", 0, "", type.scope, type.start);
      return [...written, { form: "_implied", value: types.builtin("BackedEnum"), expression }];
    },

    // A class, its traits, its parent likewise, and then the interfaces of them all.
    linearize(type, supertypes) {
      const traitsFirst = supertypes.toSorted((a, b) => Number(b.form === "use") - Number(a.form === "use"));
      const inherited = traitsFirst.flatMap(({ value }) =>
        value.is === "instance" ? hierarchy.ancestry(value.type).order : [],
      );
      const interfaces = [...new Set(inherited.filter(({ kind }) => kind === "interface").reverse())].reverse();
      return [...new Set([type, ...inherited.filter(({ kind }) => kind !== "interface"), ...interfaces])];
    },

    // `Collection<Door>` leaves out the key.
    applyType(base, typeArguments, standard) {
      const generic = base.is === "defined" && typeArguments.length === 1 ? definitionOf(base) : undefined;
      const [first, second] = generic ? types.parametersOf(generic) : [];
      return second && /^T?K(?:ey)?$/.test(first!.name)
        ? types.apply(base, [{ is: "nothing" }, ...typeArguments])
        : standard();
    },
  } satisfies Partial<Rules>;

  function member(receiver: Instance | Defined, found: Value | undefined, name: string, use: Use, from: SourceFile) {
    if (!definitionOf(receiver)!.hasMembers) return found;
    return found?.is === "defined" ? declared(found, receiver, name, use) : (found ?? magic(receiver, name, use, from));
  }

  return { rules, member };
}
