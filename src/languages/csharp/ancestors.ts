// The parts of a partial type, the supertypes that C# implies, and the order in which ancestors are searched.
import { type Definition, Expression, Flag } from "../../native/facts/index.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import type { Rules } from "../../resolve/rules.ts";
import { definitionOf } from "../../resolve/values.ts";
import { best } from "../nearness.ts";
import type { Namespaces } from "./namespaces.ts";
import { isDelegate, standardType } from "./standard.ts";

export const isPartial = (definition: Definition) => definition.is(Flag.hoisted);

const isObject = (type: Definition) => type.name === "Object" && type.file.isOutside;

export function ancestorRules(resolver: Resolver, namespaces: Namespaces): Partial<Rules> {
  const { declarations, hierarchy, types } = resolver;
  const known = new Map<Definition, readonly Definition[]>();

  /** The branches of an `#if` may each declare the type, and count as its parts too. */
  function partsOf(type: Definition): readonly Definition[] {
    const { name, file, scope } = type;
    const key = file.isOutside || !isPartial(type) ? undefined : declarations.namespaceKeyOf(scope);
    const around = scope.owner?.hasMembers ? declarations.partsOf(scope.owner).map(({ body }) => body!) : [scope];
    const namesakes = key === undefined ? around.flatMap((each) => each.named(name)) : declarations.under(key, name);
    const isPart = (each: Definition) =>
      each.kind === type.kind &&
      isPartial(each) === isPartial(type) &&
      namespaces.hasArity(each, types.parametersOf(type).length) &&
      namespaces.projects.areTogether(each.file.folder, file.folder);
    const parts = namesakes.filter(isPart);
    const [home = type] = best(parts, (each) => Number(`/${each.file.path}`.endsWith(`/${name}.cs`)));
    const all = [home, ...parts.filter((each) => each !== home)];
    // Each part would otherwise search all the others.
    for (const part of parts) if (part.file.folder === file.folder) known.set(part, all);
    return all;
  }

  return {
    partsOf: (type) => known.get(type) ?? partsOf(type),

    // The base class comes first, so that `base` finds it.
    supertypesOf(type, standard) {
      const written = standard();
      const isClass = ({ value }: (typeof written)[number]) =>
        value.is === "outside" ? !/^I[A-Z]/.test(value.name) : definitionOf(value)?.kind !== "interface";
      const base = type.kind === "class" ? written.find(isClass) : undefined;
      if (isObject(type) || !type.hasMembers) return written;
      const name = type.kind === "enum" ? "Enum" : isDelegate(type) ? "Delegate" : "Object";
      const expression = new Expression("unknown", 0, "", type.scope, type.start);
      return [
        base ?? { form: "_implied", value: standardType(resolver, name), expression },
        ...written.filter((each) => each !== base),
      ];
    },

    // Classes, then interfaces, then `Object`; and each type before all of its own ancestors.
    linearize(type, supertypes) {
      const inherited = supertypes.flatMap(({ value }) =>
        value.is === "instance" ? hierarchy.ancestry(value.type).order : [],
      );
      const rank = (each: Definition) => (isObject(each) ? 2 : Number(each.kind === "interface"));
      const order = [...new Set(inherited.reverse())].reverse().filter((each) => each !== type);
      return [type, ...order.sort((a, b) => rank(a) - rank(b))];
    },

    implementationOf(declaration) {
      if (
        !declaration.isCallable ||
        !declaration.parent ||
        !isPartial(declaration) ||
        !declaration.is(Flag.declaration)
      )
        return undefined;
      const signature = ({ parameters }: Definition) => parameters.map(({ type }) => type?.name).join();
      return declarations
        .ownMembers(declaration.parent, declaration.name)
        .find((each) => isPartial(each) && !each.is(Flag.declaration) && signature(each) === signature(declaration));
    },
  };
}
