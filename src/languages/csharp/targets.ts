// What takes its type from its surroundings: a lambda, `new()`, `out var` and the name of an argument.
import { groupBy } from "../../group-by.ts";
import { type Definition, type Expression, Flag, type Scope, type SourceFile } from "../../native/facts/index.ts";
import { cached } from "../../resolve/memo.ts";
import { variableAround } from "../../resolve/reaching.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import { UNKNOWN, type Value, defined } from "../../resolve/values.ts";
import type { Binder } from "./binder.ts";
import { declaredTypeOf, isLambda, labelOf, signatureOf, withoutLabel } from "./signatures.ts";
import { onlyArgumentOf, withoutNullable } from "./standard.ts";

/** The arguments that need their calls, by where they start. */
function argumentsIn(file: SourceFile): Map<number, { call: Expression; index: number }> {
  const places = new Map<number, { call: Expression; index: number }>();
  for (const call of file.expressions(["call", "new"])) {
    call.arguments.forEach((written, index) => {
      const argument = withoutLabel(written);
      if (labelOf(written)) places.set(written.start, { call, index });
      if (isLambda(argument) || argument.name === "out" || argument.name === "implied")
        places.set(argument.start, { call, index });
    });
  }
  return places;
}

const assignedIn = (file: SourceFile) =>
  groupBy(
    file.expressions(["name", "member"]).filter((each) => each.is(Flag.written)),
    ({ scope }) => scope,
  );

export class Targets {
  readonly #resolver: Resolver;
  readonly #binder: Binder;
  readonly #argumentsIn = cached(argumentsIn);
  readonly #assignedIn = cached(assignedIn);

  constructor(resolver: Resolver, binder: Binder) {
    this.#resolver = resolver;
    this.#binder = binder;
  }

  /** One type for each method that its call may mean. */
  #wantedAt(file: SourceFile, start: number): Value[] {
    const place = this.#argumentsIn(file).get(start);
    if (!place) return [];
    const { call, index } = place;
    if (this.#binder.groupOf(call)) return this.#binder.typesWantedAt(call, index);
    // `new Action(() => …)`, or a call of a delegate.
    if (call.kind === "new") return [this.#binder.createdBy(call)];
    return [signatureOf(this.#resolver, this.#resolver.evaluator.evaluate(call.operand))?.parameters[index] ?? UNKNOWN];
  }

  /** What the function around a scope is declared or expected to give. */
  #resultAround(scope: Scope): Value {
    const callable = scope.enclosing;
    if (!callable?.isCallable) return UNKNOWN;
    const results = callable.returns
      ? [this.#resolver.types.evaluate(callable.returns)]
      : this.#signaturesOf(callable).map(({ result }) => result);
    const result = this.#binder.agreed(results);
    return callable.is(Flag.async) && result.is === "instance" ? onlyArgumentOf(result) : result;
  }

  #signaturesOf(lambda: Definition) {
    const wanted = lambda.type
      ? [declaredTypeOf(this.#resolver, lambda)]
      : lambda.is(Flag.exported)
        ? [this.#resultAround(lambda.scope)]
        : this.#wantedAt(lambda.file, lambda.body!.start);
    return wanted.flatMap((each) => signatureOf(this.#resolver, each) ?? []);
  }

  typeOfParameter(parameter: Definition): Value {
    const lambda = parameter.scope.owner;
    if (!lambda) return UNKNOWN;
    const at = lambda.parameters.indexOf(parameter);
    return this.#binder.agreed(this.#signaturesOf(lambda).map(({ parameters }) => parameters[at] ?? UNKNOWN));
  }

  typeOfOut({ file, start }: Definition): Value {
    return this.#binder.agreed(this.#wantedAt(file, start));
  }

  typeOfCreation(creation: Expression): Value {
    const { file, scope, start } = creation;
    if (creation.is(Flag.exported)) return withoutNullable(this.#resultAround(scope));
    if (creation.is(Flag.declaration)) {
      const variable = variableAround(scope, start);
      return variable ? withoutNullable(declaredTypeOf(this.#resolver, variable)) : UNKNOWN;
    }
    if (!creation.is(Flag.written)) return withoutNullable(this.#binder.agreed(this.#wantedAt(file, start)));
    const before = (this.#assignedIn(file).get(scope) ?? []).filter((each) => each.start < start);
    const assigned = before.reduce<Expression | undefined>((a, b) => (a && a.start > b.start ? a : b), undefined);
    return assigned ? withoutNullable(this.#resolver.evaluator.evaluate(assigned)) : UNKNOWN;
  }

  /** The parameter that the name before an argument's colon means. */
  parameterNamed({ file, start }: Expression): Value {
    const place = this.#argumentsIn(file).get(start);
    const matches = place ? this.#binder.matchesOf(place.call) : [];
    const takers = matches.map(({ takers }) => takers.at(place!.index - place!.call.arguments.length)!);
    return takers.length > 0 ? defined(takers) : UNKNOWN;
  }
}
