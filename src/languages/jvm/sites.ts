// The calls of one file, by their parts. Facts link only from a call down, and here a name's meaning depends on its call.
import { type Definition, type Expression, Flag, type SourceFile } from "../../native/facts/index.ts";

/** An argument, without the label or the braces that the queries wrap it in. */
export interface Argument {
  readonly value: Expression;
  readonly label: Expression | undefined;
  /** A Kotlin lambda after the parentheses, which goes to the last parameter. */
  readonly isTrailing: boolean;
}

export interface Passed {
  readonly call: Expression;
  readonly value: Expression;
}

export function argumentsOf(call: Expression): Argument[] {
  return call.arguments.map((written) => {
    const isNamed = written.kind === "tuple" && written.name === "$named";
    const isTrailing = written.kind === "tuple" && written.name === "$trailing";
    const label = isNamed ? written.arguments[0] : undefined;
    return { value: isNamed || isTrailing ? written.arguments.at(-1)! : written, label, isTrailing };
  });
}

/** What a call is applied to, without type arguments. */
export function calledBy(call: Expression): Expression {
  let { operand } = call;
  while (operand.kind === "generic" || operand.kind === "narrowed") operand = operand.operand;
  return operand;
}

export const lambdaOf = (value: Expression): Definition | undefined =>
  value.kind === "definition" && value.definition.isCallable ? value.definition : undefined;

const isPlaceholder = ({ kind, name }: Expression) => kind === "literal" && name === "$placeholder";

/** The first `_` of an argument that it makes a Scala function: `_.name`, `_ + 1`, `f(_)`. */
export function placeholderIn(value: Expression): Expression | undefined {
  let found: Expression | undefined;
  for (let part = value; ["call", "member", "generic", "new"].includes(part.kind); part = part.operand) {
    found = [part.operand, ...part.arguments].find(isPlaceholder) ?? found;
  }
  return found;
}

export class Sites {
  /** By the id of what is called, which may itself be a call. */
  readonly #callOf = new Map<number, Expression>();
  /** By the id of a label or a placeholder. */
  readonly #passedAround = new Map<number, Passed>();
  readonly #lambdas = new Map<Definition, Passed>();

  constructor(file: SourceFile) {
    for (const call of file.expressions(["call", "new"])) {
      this.#callOf.set(calledBy(call).id, call);
      for (const { value, label } of argumentsOf(call)) {
        const lambda = lambdaOf(value);
        if (lambda) this.#lambdas.set(lambda, { call, value });
        for (const part of [label, placeholderIn(value)]) if (part) this.#passedAround.set(part.id, { call, value });
      }
    }
    this.#callOf.delete(0);
  }

  /** The lists of arguments that follow an expression: two in `f(a)(b)`, none for a name that is only read. */
  callsAfter(callee: Expression): Expression[] {
    const calls: Expression[] = [];
    for (let call = this.#callOf.get(callee.id); call; call = this.#callOf.get(call.id)) calls.push(call);
    return calls;
  }

  /** `a::f` names a function without calling it. */
  isReference(path: Expression): boolean {
    return path.is(Flag.called) && !this.#callOf.has(path.id);
  }

  argumentAround(labelOrPlaceholder: Expression): Passed | undefined {
    return this.#passedAround.get(labelOrPlaceholder.id);
  }

  argumentOf(lambda: Definition): Passed | undefined {
    return this.#lambdas.get(lambda);
  }
}
