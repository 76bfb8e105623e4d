// Target typing: in `list.sort(comparing(x -> x.size()))`, only the outer call tells what `x` is.
import type { Definition, Expression, SourceFile } from "../../native/facts/index.ts";
import { cached } from "../../resolve/memo.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import { type Defined, UNKNOWN, type Value, defined } from "../../resolve/values.ts";

interface Nesting {
  readonly call: Expression;
  readonly outer: Expression;
  readonly position: number;
}

/** The calls that take a lambda and are themselves arguments, by their callees. */
function nestedCallsIn(file: SourceFile): Map<Expression, Nesting> {
  const nested = new Map<Expression, Nesting>();
  for (const outer of file.expressions(["call"])) {
    outer.arguments.forEach((call, position) => {
      if (call.kind === "call" && call.arguments.some(({ kind }) => kind === "definition"))
        nested.set(call.operand, { call, outer, position });
    });
  }
  return nested;
}

/** False while it still holds type parameters of the outer method, which the inner call is to decide. */
const isComplete = (type: Value): boolean =>
  type.is === "typeParameter"
    ? !type.definition.file.isOutside && !type.definition.parent?.isCallable
    : type.is !== "instance" || [...type.bound.values()].every(isComplete);

/** Gives a function that binds the type parameters of a called method which its own arguments leave open. */
export function targetTyping({ evaluator, inference, overloads, types }: Resolver) {
  const nestedCalls = cached(nestedCallsIn);
  const isGeneric = (each: Definition) => types.parametersOf(each).length > 0;
  const one = (callee: Defined, method: Definition) => defined([method], callee.bound, callee.receiver);

  /** Choosing the outer overload by types would need the very value that is being worked out. */
  function expectedOf({ outer, position }: Nesting): Value {
    const callee = evaluator.evaluate(outer.operand);
    if (callee.is !== "defined") return UNKNOWN;
    const { length } = outer.arguments;
    const { definitions } = callee;
    const methods =
      definitions.length > 1 ? definitions.filter((each) => each.parameters.length === length) : definitions;
    const isOneMethod = methods.length > 0 && methods.every((each, at) => at === 0 || each.scope !== methods[0]!.scope);
    return isOneMethod ? overloads.parameterType(one(callee, methods[0]!), position) : UNKNOWN;
  }

  return (callee: Defined, name: Expression): Defined => {
    const nesting = callee.definitions.some(isGeneric) ? nestedCalls(name.file).get(name) : undefined;
    const expected = nesting && expectedOf(nesting);
    if (!nesting || expected?.is !== "instance") return callee;
    const bound = new Map(callee.bound);
    for (const method of callee.definitions.filter(isGeneric)) {
      const fromArguments = inference.bindingsFor(one(callee, method), nesting.call, [], 0);
      const given = new Map<Definition, Value>();
      const open = types.parametersOf(method).filter((each) => fromArguments.get(each) === UNKNOWN);
      inference.unify(inference.returnedBy(method), expected, open, given);
      for (const [parameter, type] of given) if (isComplete(type)) bound.set(parameter, type);
    }
    return defined(callee.definitions, bound, callee.receiver);
  };
}
