// The special forms of annotations, and type variables.
import type { Definition, Expression } from "../../native/facts/index.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import { UNKNOWN, type Value, defined, definitionOf, mapOptions, union } from "../../resolve/values.ts";

/** The name of the prelude's definition that a value is, or is an instance of. */
export function standardName(value: Value): string | undefined {
  const definition = definitionOf(value);
  return definition?.file.isOutside ? definition.name : undefined;
}

/** The type that `base[…]` is, if `base` is a special form. */
export function applySpecialForm({ types }: Resolver, base: Value, given: readonly Value[]): Value | undefined {
  if (base.is !== "defined") return undefined;
  const [first = UNKNOWN, second = UNKNOWN] = given;
  switch (standardName(base)) {
    case "Any":
    case "Self":
      return UNKNOWN;
    case "Literal":
      return union(given.length > 0 ? given : [types.builtin("str")]);
    case "Union":
      return given.length > 0 ? union(given) : UNKNOWN;
    case "_First":
      return first;
    case "tuple":
      // `tuple[T, ...]` has any length.
      if (given.length === 2 && second.is === "unknown") return types.apply(base, [first]);
      return given.length > 1 ? { is: "tuple", type: "tuple", items: given } : undefined;
    case "Callable": {
      if (given.length === 0) return undefined;
      const parameters = first.is === "tuple" ? first.items.map((item) => types.apply(item, [])) : [];
      return types.apply(types.specialize(base, [second, ...parameters]), []);
    }
    default:
      return undefined;
  }
}

/** A value annotated `type[C]` is an instance of the prelude's `type`, so that `C` may be a type variable. */
export function classHeldBy(value: Value, { types }: Resolver): Value | undefined {
  if (value.is !== "instance" || standardName(value) !== "type") return undefined;
  const [held = UNKNOWN] = value.bound.values();
  return mapOptions(held.is === "typeParameter" ? types.boundOf(held.definition) : held, (option) =>
    option.is === "instance" ? defined([option.type], option.bound) : UNKNOWN,
  );
}

/** The type variables that expressions name, in order of appearance. */
function typeVariablesIn(resolver: Resolver, expressions: readonly (Expression | undefined)[]): Definition[] {
  return expressions.flatMap((expression) => {
    if (expression?.kind !== "name" && expression?.kind !== "member")
      return typeVariablesIn(resolver, expression?.arguments ?? []);
    const definition = definitionOf(resolver.evaluator.denote(expression));
    return definition?.kind === "typeParameter" ? definition : [];
  });
}

/** Before Python 3.12 a class, function or alias is generic in the type variables that its header names. */
export function impliedTypeParameters(resolver: Resolver, generic: Definition): Definition[] {
  const namedIn = (expressions: (Expression | undefined)[]) => [...new Set(typeVariablesIn(resolver, expressions))];
  if (generic.kind === "type") return namedIn([generic.type]);
  if (generic.kind === "class") {
    const bases = generic.supertypes.map(({ operand }) => operand).filter(({ kind }) => kind === "unwrap");
    const listing = bases.find(({ operand }) => operand.name === "Generic" || operand.name === "Protocol");
    return namedIn(listing ? [listing] : bases);
  }
  const named = namedIn(generic.parameters.map(({ type }) => type));
  const { parent } = generic;
  const outer = named.length > 0 && parent ? resolver.types.parametersOf(parent) : [];
  return named.filter((each) => !outer.includes(each));
}

/** Whether a method's `self` or `cls` is annotated with the type variable that the expression names. */
export function isReceiverVariable(expression: Expression): boolean {
  const receiver = expression.scope.owner?.scope.owner?.hasMembers ? expression.scope.definitions[0] : undefined;
  const type = receiver?.name === "cls" ? receiver.type?.arguments[0] : receiver?.name === "self" && receiver.type;
  return !!type && type.kind === "name" && type.name === expression.name && type !== expression;
}
