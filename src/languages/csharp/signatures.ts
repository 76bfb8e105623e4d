// The parameters of what can be called, and how a call's arguments line up with them.
import { type Definition, type Expression, Flag } from "../../native/facts/index.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import { UNKNOWN, type Value } from "../../resolve/values.ts";
import { isDelegate, onlyArgumentOf, standardName } from "./standard.ts";

export interface Signature {
  readonly parameters: readonly Value[];
  readonly result: Value;
}

const blockAround = (method: Definition) => (method.parent?.kind === "extension" ? method.parent : undefined);

/** A type stands for its primary constructor. A method in an `extension` block has that block's receiver first. */
export function parametersOf(callable: Definition): readonly Definition[] {
  if (callable.hasMembers)
    return callable.body!.definitions.filter((each) => each.kind === "parameter" || each.form === "component");
  const block = callable.is(Flag.static) ? undefined : blockAround(callable);
  return block ? [...block.parameters, ...callable.parameters] : callable.parameters;
}

export function typeParametersOf({ types }: Resolver, callable: Definition): readonly Definition[] {
  const block = blockAround(callable);
  return callable.hasMembers ? [] : [...types.parametersOf(callable), ...(block ? types.parametersOf(block) : [])];
}

export const isExtension = (method: Definition) => method.isCallable && parametersOf(method)[0]?.form === "this";

/** What is called, without its type arguments. */
export const calledName = ({ operand }: Expression) => (operand.kind === "generic" ? operand.operand : operand);

export const isLambda = (argument: Expression) => argument.kind === "definition" && argument.definition.isCallable;

export const labelOf = (argument: Expression) =>
  argument.kind === "literal" && argument.name === "named" ? argument.detail : undefined;

export const withoutLabel = (argument: Expression) => (labelOf(argument) ? argument.arguments[0]! : argument);

export const declaredTypeOf = ({ types }: Resolver, { type }: Definition) => (type ? types.evaluate(type) : UNKNOWN);

/** For a delegate, or an expression tree of one. */
export function signatureOf(resolver: Resolver, type: Value): Signature | undefined {
  if (type.is !== "instance") return undefined;
  if (standardName(type) === "Expression") return signatureOf(resolver, onlyArgumentOf(type));
  if (!isDelegate(type.type)) return undefined;
  const { types } = resolver;
  const { parameters, returns } = type.type;
  return {
    parameters: parameters.map((each) => types.substitute(declaredTypeOf(resolver, each), type.bound)),
    result: returns ? types.substitute(types.evaluate(returns), type.bound) : UNKNOWN,
  };
}

/** The parameter that takes each argument; undefined if they cannot be lined up. `isExpanded` spreads a `params`. */
export function lineUp(
  parameters: readonly Definition[],
  args: readonly Expression[],
  isExpanded: boolean,
): Definition[] | undefined {
  const rest = isExpanded ? parameters.at(-1) : undefined;
  if (isExpanded && !rest?.is(Flag.variadic)) return undefined;
  const takers: Definition[] = [];
  for (const [index, argument] of args.entries()) {
    const label = labelOf(argument);
    const taker = label ? parameters.find(({ name }) => name === label) : (parameters[index] ?? rest);
    if (!taker || (taker !== rest && takers.includes(taker))) return undefined;
    takers.push(taker);
  }
  return parameters.every((each) => each === rest || each.is(Flag.optional) || takers.includes(each))
    ? takers
    : undefined;
}
