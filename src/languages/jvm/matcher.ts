// The choice among overloads, with named, default and trailing arguments and several lists of them.
import { type Definition, type Expression, Flag } from "../../native/facts/index.ts";
import { cached } from "../../resolve/memo.ts";
import { type Bindings, type Defined, UNKNOWN, type Value } from "../../resolve/values.ts";
import { type Fit, NO, YES, elementOf } from "../java/conversions.ts";
import type { Jvm } from "./jvm.ts";
import { isImplicit, isJava, isScala, parameterListsOf, parametersOf, receiverOf } from "./shapes.ts";
import { type Argument, argumentsOf, lambdaOf, placeholderIn } from "./sites.ts";

export interface Pair {
  readonly value: Expression;
  readonly parameter: Definition;
  /** The parameter's type as a member of the receiver; for a variadic one, that of each argument. */
  readonly wanted: Value;
}

export interface Match {
  readonly definition: Definition;
  readonly callee: Defined;
  /** The calls whose arguments it takes. Any after these apply to its result. */
  readonly calls: readonly Expression[];
  /** Whether a list of arguments is still to come. */
  readonly isPartial: boolean;
  readonly pairs: readonly Pair[];
}

export interface Choice {
  readonly matches: readonly Match[];
  /** False if the arguments fit none, and the matches are only the nearest misses. */
  readonly applies: boolean;
}

/** A function with those that it overrides, whose default values it inherits. */
type Lineage = [nearest: Definition, ...overridden: Definition[]];

/** More than any number of default values. */
const VARARGS_COST = 1000;

export const isFunctionArgument = (value: Expression) => lambdaOf(value) !== undefined || !!placeholderIn(value);

export class Matcher {
  readonly #jvm: Jvm;
  readonly #listsOf = cached(parameterListsOf);

  constructor(jvm: Jvm) {
    this.#jvm = jvm;
  }

  /** `calls` are the lists of arguments that follow the callee. Several match where their types do not decide. */
  best(callee: Defined, calls: readonly Expression[]): Choice {
    const accessible = callee.definitions.filter((each) => !each.is(Flag.private) || each.file === calls[0]?.file);
    const lineages = this.#withOverridden(
      calls[0] && accessible.length > 0 ? { ...callee, definitions: accessible } : callee,
    );
    const byShape = lineages.flatMap((lineage) => this.#match(lineage, callee, calls) ?? []);
    if (byShape.length === 0) {
      const first = calls.slice(0, 1);
      const miss = ([definition]: Lineage): Match => ({
        definition,
        callee,
        calls: first,
        isPartial: false,
        pairs: [],
      });
      return { matches: lineages.map(miss), applies: false };
    }
    // Only Kotlin goes on to other functions of the name if the types do not fit.
    if (byShape.length === 1 && calls[0]?.file.language !== "kotlin") return { matches: byShape, applies: true };
    const fits = new Map(byShape.map((match) => [match, match.pairs.map((pair) => this.#fitOf(pair))]));
    const viable = byShape.filter((match) => !fits.get(match)!.includes(NO));
    if (viable.length === 0) return { matches: byShape, applies: false };
    const beats = (a: Match, b: Match) => this.#isAsSpecific(a, b, fits.get(a)!);
    const unbeaten = viable.filter((b) => !viable.some((a) => a !== b && beats(a, b) && !beats(b, a)));
    const isTie = unbeaten.every((a) => unbeaten.every((b) => beats(a, b)));
    return { matches: isTie && unbeaten.length > 1 ? this.#plainest(unbeaten) : unbeaten, applies: true };
  }

  typeOf(parameter: Definition, bound: Bindings): Value {
    const { types } = this.#jvm.resolver;
    const written = parameter.returns ?? parameter.type;
    return written ? types.substitute(types.evaluate(written), bound) : UNKNOWN;
  }

  /** The functions come nearest type first, so of those with the same parameters the first overrides the rest. */
  #withOverridden({ definitions, bound }: Defined): Lineage[] {
    const overrides = (near: Definition, far: Definition) => {
      const [ours, theirs] = [parametersOf(near), parametersOf(far)];
      if (near.scope === far.scope || !near.scope.owner?.hasMembers || ours.length !== theirs.length) return false;
      return ours.every((parameter, at) => {
        const [a, b] = [this.typeOf(parameter, bound), this.typeOf(theirs[at]!, bound)];
        const isOpen = [a, b].some((each) => each.is === "unknown" || each.is === "typeParameter");
        return (isOpen && near.is(Flag.override)) || this.#jvm.subtyping.areSame(a, b);
      });
    };
    const lineages: Lineage[] = [];
    for (const each of definitions) {
      const isConstructor = each.kind === "constructor" || each.hasMembers;
      const lineage = isConstructor ? undefined : lineages.find(([near]) => overrides(near, each));
      if (lineage) lineage.push(each);
      else lineages.push([each]);
    }
    return lineages;
  }

  #match(lineage: Lineage, callee: Defined, calls: readonly Expression[]): Match | undefined {
    const [definition] = lineage;
    const all = parametersOf(definition);
    const isOptional = (parameter: Definition) =>
      (definition.hasMembers && calls[0]?.operand.name === "copy") ||
      lineage.some((each) => parametersOf(each)[all.indexOf(parameter)]?.is(Flag.optional));
    // Java passes an extension's receiver as the first argument, and all lists as one.
    const receiver = receiverOf(definition);
    const lists = calls[0] && isJava(calls[0]) ? [receiver ? [receiver, ...all] : all] : this.#listsOf(definition);
    const [first] = calls;
    // In Scala the arguments after a method that takes none are for its result.
    const takesNone = all.length === 0 && isScala(definition) && definition.kind !== "constructor";
    if (first && isScala(first) && first.arguments.length > 0 && takesNone && definition.isCallable)
      return callee.definitions.some((each) => parametersOf(each).length > 0)
        ? undefined
        : { definition, callee, calls: [], isPartial: false, pairs: [] };

    const taken = calls.slice(0, lists.length);
    const pairs: Pair[] = [];
    for (const [at, parameters] of lists.slice(0, Math.max(1, taken.length)).entries()) {
      const paired = this.#pair(taken[at] ? argumentsOf(taken[at]) : [], parameters, isOptional, callee.bound);
      if (!paired) return undefined;
      pairs.push(...paired);
    }
    const isPartial = lists.slice(Math.max(1, taken.length)).some((list) => !list.every(isImplicit));
    return { definition, callee, calls: taken, isPartial, pairs };
  }

  #pair(
    written: readonly Argument[],
    parameters: readonly Definition[],
    isOptional: (parameter: Definition) => boolean,
    bound: Bindings,
  ): Pair[] | undefined {
    const variadic = parameters.findIndex((each) => each.is(Flag.variadic));
    const pairs: Pair[] = [];
    for (const [at, { value, label, isTrailing }] of written.entries()) {
      const parameter = label
        ? parameters.find(({ name }) => name === label.name)
        : parameters.at(isTrailing ? -1 : variadic >= 0 ? Math.min(at, variadic) : at);
      if (!parameter) return undefined;
      const isMany = parameter.is(Flag.variadic);
      if (!isMany && pairs.some((each) => each.parameter === parameter)) return undefined;
      if (value.kind === "spread" && !isMany) return undefined;
      const type = this.typeOf(parameter, bound);
      const isWhole = !isMany || value.kind === "spread" || label !== undefined;
      pairs.push({ value, parameter, wanted: isWhole ? type : (elementOf(type) ?? UNKNOWN) });
    }
    const isMissing = (each: Definition) =>
      !each.is(Flag.variadic) && !pairs.some(({ parameter }) => parameter === each) && !isOptional(each);
    return parameters.some(isMissing) ? undefined : pairs;
  }

  #fitOf({ value, wanted }: Pair): Fit {
    const { resolver, subtyping } = this.#jvm;
    if (isFunctionArgument(value)) return subtyping.fitOfLambda(lambdaOf(value), wanted);
    if (value.kind === "spread")
      return subtyping.fit(
        elementOf(resolver.evaluator.evaluate(value.operand)) ?? UNKNOWN,
        elementOf(wanted) ?? UNKNOWN,
      );
    return subtyping.fitOfArgument(value, resolver.evaluator.evaluate(value), wanted);
  }

  /** Whether `ours` applies whenever `theirs` does, and wants nothing wider. */
  #isAsSpecific(ours: Match, theirs: Match, fits: readonly Fit[]): boolean {
    const { resolver, subtyping } = this.#jvm;
    return ours.pairs.every(({ value, wanted }, at) => {
      const other = theirs.pairs[at]?.wanted;
      if (!other || subtyping.areSame(wanted, other)) return true;
      if (fits[at] !== YES) return false;
      if (subtyping.isWithin(wanted, other)) return true;
      // The argument's own type is as specific as any that takes it.
      if (isFunctionArgument(value)) return wanted.is === "defined";
      return subtyping.areSame(resolver.evaluator.evaluate(value), wanted);
    });
  }

  /** Between equals, a function wins that needs no varargs, fewer default values and no type parameters. */
  #plainest(matches: readonly Match[]): readonly Match[] {
    const costOf = ({ definition, pairs, isPartial }: Match) => {
      const parameters = parametersOf(definition).filter((each) => !isImplicit(each));
      const isGeneric = this.#jvm.resolver.types.parametersOf(definition).length > 0;
      const hasVarargs = parameters.some((each) => each.is(Flag.variadic));
      const defaults = Math.max(Number(isPartial), parameters.length - pairs.length);
      return VARARGS_COST * Number(hasVarargs) + 2 * defaults + Number(isGeneric);
    };
    const least = Math.min(...matches.map(costOf));
    return matches.filter((each) => costOf(each) === least);
  }
}
