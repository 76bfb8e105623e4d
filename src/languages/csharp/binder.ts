// What a call binds to. A lambda's parameters need the call's method and the call needs the lambda's result, so
// methods are sifted twice: first without reading lambdas, and then with them.
import { type Definition, type Expression, Flag } from "../../native/facts/index.ts";
import { Memo } from "../../resolve/memo.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import { type Defined, type Instance, UNKNOWN, type Value, defined, definitionOf } from "../../resolve/values.ts";
import { betterness } from "./betterness.ts";
import { Candidates, type Match } from "./candidates.ts";
import type { Conversions } from "./conversions.ts";
import type { Extensions } from "./extensions.ts";
import { calledName, isLambda, parametersOf, withoutLabel } from "./signatures.ts";
import { isDelegate } from "./standard.ts";

export const isMethod = ({ kind }: Definition) => kind === "method" || kind === "function";

export class Binder {
  readonly #resolver: Resolver;
  readonly #conversions: Conversions;
  readonly #candidates: Candidates;
  readonly #best: ReturnType<typeof betterness>;
  readonly #sifted: Memo<Expression, readonly Match[]>;
  readonly #bound: Memo<Expression, readonly Match[]>;
  readonly #expectedOf: (creation: Expression) => Value;

  constructor(
    resolver: Resolver,
    conversions: Conversions,
    extensions: Extensions,
    expectedOf: (creation: Expression) => Value,
  ) {
    this.#resolver = resolver;
    this.#conversions = conversions;
    this.#expectedOf = expectedOf;
    this.#candidates = new Candidates(resolver, conversions, extensions);
    this.#best = betterness(resolver, conversions);
    this.#sifted = new Memo(
      resolver.recursion,
      (call) => this.#sift(call),
      () => [],
    );
    this.#bound = new Memo(
      resolver.recursion,
      (call) => this.#bind(call),
      () => [],
    );
  }

  /** The type that a `new`, `this(…)` or `base(…)` makes. */
  createdBy(creation: Expression): Value {
    const { evaluator, types } = this.#resolver;
    const { name, operand } = creation;
    if (name === "implied") return this.#expectedOf(creation);
    return operand.kind === "self" || operand.kind === "super"
      ? types.apply(evaluator.evaluate(operand), [])
      : types.evaluate(operand);
  }

  /** Those that can be called with `new`. The type stands for a primary constructor and for an implied one. */
  constructorsOf({ type, bound }: Instance): Defined {
    const written = this.#resolver.declarations
      .ownMembers(type, type.name)
      .filter((each) => each.kind === "constructor" && !each.is(Flag.static));
    const primary = this.#resolver.declarations.partsOf(type).find((each) => parametersOf(each).length > 0);
    const isImplied =
      written.length === 0 || (type.kind === "struct" && written.every((each) => each.parameters.length > 0));
    return defined([...written, ...(primary ? [primary] : isImplied ? [type] : [])], bound);
  }

  /** The methods or constructors of the called name; undefined if something else is called. */
  groupOf(call: Expression): Defined | undefined {
    if (call.kind === "new") {
      const created = this.createdBy(call);
      return created.is === "instance" && !isDelegate(created.type) ? this.constructorsOf(created) : undefined;
    }
    const denoted = this.#resolver.evaluator.denote(calledName(call));
    return denoted.is === "defined" && isMethod(definitionOf(denoted)!) ? denoted : undefined;
  }

  #sift(call: Expression): readonly Match[] {
    const group = this.groupOf(call);
    const candidates = group ? this.#candidates.of(group, call) : [];
    const matches = candidates.flatMap((each) => this.#candidates.match(each, false) ?? []);
    if (matches.length > 0) return this.#best(matches, call, call.arguments.map(withoutLabel).some(isLambda));
    // The code compiles, so with no ancestor that may have other overloads some argument's type was misjudged.
    return group && this.mayBeOutside(group)
      ? []
      : candidates.map((each) => ({
          ...each,
          bound: this.#candidates.infer(each, 0),
          wanted: each.declared,
          fits: [],
        }));
  }

  #bind(call: Expression): readonly Match[] {
    const sifted = this.#sifted.get(call);
    if (!call.arguments.map(withoutLabel).some(isLambda)) return sifted;
    const matches = sifted.flatMap((each) => this.#candidates.match(each, true) ?? []);
    return matches.length > 0 ? this.#best(matches, call) : sifted;
  }

  /** Whether there may be overloads that we cannot see. */
  mayBeOutside({ receiver, definitions }: Defined): boolean {
    const type = definitionOf(receiver);
    if (receiver?.is === "outside" || definitions.some(({ file }) => file.isOutside)) return true;
    return type !== undefined && (type.file.isOutside || this.#resolver.hierarchy.ancestry(type).opaque !== undefined);
  }

  /** Several if the arguments' types do not decide. */
  matchesOf(call: Expression): readonly Match[] {
    return this.#bound.get(call);
  }

  /** What all of some types are, if they agree. */
  agreed([first = UNKNOWN, ...rest]: readonly Value[]): Value {
    if (rest.every((each) => this.#conversions.areSame(first, each, true))) return first;
    const isOneType =
      first.is === "instance" && rest.every((each) => each.is === "instance" && each.type === first.type);
    if (!isOneType) return UNKNOWN;
    const agreedOn = (parameter: Definition) =>
      this.agreed([first, ...rest].map((each) => (each as Instance).bound.get(parameter) ?? UNKNOWN));
    return { ...first, bound: new Map([...first.bound.keys()].map((each) => [each, agreedOn(each)])) };
  }

  /** For each method that may be meant, the type of the parameter that takes the argument at `index`. */
  typesWantedAt(call: Expression, index: number): Value[] {
    return this.#sifted.get(call).map((match) => {
      const at = index + match.args.length - call.arguments.length;
      return this.#resolver.types.substitute(match.declared[at]!, this.#candidates.infer(match, at));
    });
  }
}
