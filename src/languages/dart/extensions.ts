// The members that `extension … on T` gives to a receiver which has none of that name.
import { type Definition, Flag, type SourceFile } from "../../native/facts/index.ts";
import { cached } from "../../resolve/memo.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import { UNKNOWN, type Value, defined } from "../../resolve/values.ts";
import { best } from "../nearness.ts";
import type { Libraries } from "./libraries.ts";

export const isExtension = (definition: Definition | undefined) => definition?.form === "kind:extension";

export const typeExtendedBy = ({ hierarchy }: Resolver, extension: Definition) =>
  hierarchy.supertypesOf(extension)[0]?.value ?? UNKNOWN;

/** Further than any ancestor. */
const FOREIGN_ANCESTOR = 1000;
const ANY_TYPE = 2000;

export function extensionFinder(resolver: Resolver, libraries: Libraries) {
  const { declarations, hierarchy, inference, types } = resolver;
  const membersNamed = cached((name: string) =>
    declarations
      .defined(name)
      .filter((each) => isExtension(each.scope.owner) && !each.is(Flag.static) && each.kind !== "typeParameter"),
  );

  /** How far up from the receiver's type `on` is: Infinity if it is no supertype, undefined if there is no telling. */
  function distance(receiver: Value, on: Value): number | undefined {
    if (on.is === "typeParameter") {
      const bound = types.boundOf(on.definition);
      return bound.is === "unknown" || bound.is === "typeParameter" ? ANY_TYPE : distance(receiver, bound);
    }
    if (on.is === "outside" && on.name === "Object") return ANY_TYPE;
    const isForeign = on.is !== "instance" || on.type.file.isOutside;
    if (receiver.is === "outside")
      return on.is === "outside" && on.name === receiver.name ? 0 : isForeign ? undefined : Infinity;
    if (receiver.is !== "instance") return undefined;
    const { order, opaque } = hierarchy.ancestry(receiver.type);
    if (on.is === "instance" && order.includes(on.type)) {
      const bound = hierarchy.bindingsOf(receiver);
      const argumentsFit = [...on.bound].map(([parameter, argument]) =>
        distance(bound.get(parameter) ?? UNKNOWN, argument),
      );
      return argumentsFit.includes(Infinity)
        ? Infinity
        : argumentsFit.includes(undefined)
          ? undefined
          : order.indexOf(on.type);
    }
    if (on.is === "outside" && opaque?.is === "outside" && opaque.name === on.name) return FOREIGN_ANCESTOR;
    return on.is === "unknown" || (isForeign && opaque) ? undefined : Infinity;
  }

  /** Unknown where an extension may or may not apply. */
  return (receiver: Value, name: string, from: SourceFile): Value | undefined => {
    const members = membersNamed(name).filter((each) => libraries.isInScope(each.scope.owner!, from));
    const distances = new Map(
      members.map((each) => [each, distance(receiver, typeExtendedBy(resolver, each.scope.owner!))]),
    );
    const applying = members.filter((each) => Number.isFinite(distances.get(each)));
    if (applying.length === 0) return [...distances.values()].includes(undefined) ? UNKNOWN : undefined;
    const nearest = best(applying, (each) => -distances.get(each)!);
    const extension = nearest[0]!.scope.owner!;
    if (nearest.some(({ scope }) => scope.owner !== extension)) return UNKNOWN;
    const bound = new Map<Definition, Value>();
    inference.unify(typeExtendedBy(resolver, extension), receiver, types.parametersOf(extension), bound);
    return defined(nearest, bound, receiver);
  };
}
