// Java's choice among overloads: without boxing, then with it, then with varargs; and of those the most specific.
import { type Definition, type Expression, Flag } from "../../native/facts/index.ts";
import { Memo, cached } from "../../resolve/memo.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import { type Defined, UNKNOWN, type Value, definitionOf } from "../../resolve/values.ts";
import { isObject } from "./ancestors.ts";
import { Conversions, type Fit, MAYBE, NO, YES, elementOf } from "./conversions.ts";
import { packageOf } from "./packages.ts";
import { isVoid } from "./primitives.ts";
import { parametersOf } from "./records.ts";

interface Candidate {
  readonly method: Definition;
  /** The types of its parameters as members of the receiver. */
  readonly types: readonly Value[];
  readonly isVariadic: boolean;
}

/** A candidate that one of the phases may accept, with the type that it wants for each argument. */
interface Match {
  readonly method: Definition;
  readonly wanted: readonly Value[];
  readonly fits: readonly Fit[];
}

const PHASES = ["strict", "boxing", "varargs"] as const;

/** A lambda or a method reference. */
const isFunction = (argument: Expression) =>
  argument.kind === "definition" || (argument.kind === "member" && argument.is(Flag.called));

function isAccessible(method: Definition, { file }: Expression): boolean {
  if (method.file === file || method.file.isOutside) return true;
  return !method.is(Flag.private) && (!method.is(Flag.internal) || packageOf(method.file) === packageOf(file));
}

export class OverloadChooser {
  readonly #resolver: Resolver;
  readonly #conversions: Conversions;
  readonly #parametersOf = cached(parametersOf);
  readonly #declaredTypes: Memo<Definition, readonly Value[]>;

  constructor(resolver: Resolver) {
    this.#resolver = resolver;
    this.#conversions = new Conversions(resolver);
    this.#declaredTypes = new Memo(
      resolver.recursion,
      (method) => parametersOf(method).map(({ type }) => (type ? resolver.types.evaluate(type) : UNKNOWN)),
      (method) => parametersOf(method).map(() => UNKNOWN),
    );
  }

  /** Several if the arguments' types do not decide, and none if the method must be one inherited from outside. */
  choose(callee: Defined, call: Expression | undefined): readonly Definition[] {
    const all = callee.definitions.filter((each) => each.isCallable && this.#isReachable(each, call));
    const owner = all[0]?.kind === "constructor" ? all[0].parent : undefined;
    if (owner?.form === "record") all.push(owner);
    const byArity = all.filter((each) => this.#takes(each, call?.arguments.length ?? 0));
    if (!call) return byArity.slice(0, 1);
    const mayBeOutside = !owner && this.#mayInheritFromOutside(callee);
    if (byArity.length === 0) return mayBeOutside || (!owner && all[0]?.file.isOutside) ? [] : all;
    if (byArity.length === 1 && (!mayBeOutside || byArity[0]!.file.isOutside)) return byArity;

    const accessible = byArity.filter((each) => isAccessible(each, call));
    const candidates = this.#withoutOverridden(accessible.length > 0 ? accessible : byArity, callee);
    if (candidates.length === 1 && !mayBeOutside) return [candidates[0]!.method];
    const chosen = this.#applicable(candidates, call);
    return chosen.length > 0 || mayBeOutside ? chosen : candidates.map(({ method }) => method);
  }

  /** `super.f()` does not look at the class's own interfaces. */
  #isReachable(method: Definition, call: Expression | undefined): boolean {
    if (call?.operand.kind !== "member" || call.operand.operand.kind !== "super") return true;
    const { evaluator, hierarchy } = this.#resolver;
    const superclass = definitionOf(evaluator.evaluate(call.operand.operand));
    return superclass !== undefined && hierarchy.distance(superclass, method.parent ?? method) !== undefined;
  }

  /**
   * Whether a varargs method was chosen for arguments that may not fit it, while an ancestor from outside may have an
   * overload that does.
   */
  isDoubtful(method: Definition, call: Expression): boolean {
    const { evaluator, hierarchy, overloads } = this.#resolver;
    if (method.kind !== "method" || !this.#parametersOf(method).at(-1)?.is(Flag.variadic)) return false;
    const callee = evaluator.denote(call.operand);
    if (callee.is !== "defined" || callee.receiver?.is !== "instance") return false;
    if (method.is(Flag.static | Flag.private) || !hierarchy.ancestry(callee.receiver.type).opaque) return false;
    const chosen = { ...callee, definitions: [method] };
    const mayNotFit = (argument: Expression, at: number) =>
      this.#conversions.fit(this.#typeOf(argument), overloads.parameterType(chosen, at), true) === MAYBE;
    return call.arguments.some((each, at) => !isFunction(each) && mayNotFit(each, at));
  }

  #takes(method: Definition, count: number): boolean {
    const parameters = this.#parametersOf(method);
    return parameters.at(-1)?.is(Flag.variadic) ? count >= parameters.length - 1 : count === parameters.length;
  }

  /** Whether there may be overloads that we cannot see. */
  #mayInheritFromOutside({ receiver }: Defined): boolean {
    if (receiver?.is !== "instance") return false;
    const { order, opaque } = this.#resolver.hierarchy.ancestry(receiver.type);
    return opaque !== undefined || order.some((each) => each.file.isOutside && !isObject(each));
  }

  /** The methods come nearest type first, so of those with the same parameters the first overrides the rest. */
  #withoutOverridden(methods: readonly Definition[], { bound }: Defined): Candidate[] {
    const { types } = this.#resolver;
    const kept: Candidate[] = [];
    const areSame = (ours: readonly Value[], theirs: readonly Value[]) =>
      ours.length === theirs.length && ours.every((type, at) => this.#conversions.haveSameErasure(type, theirs[at]!));
    for (const method of methods) {
      const written = this.#declaredTypes.get(method);
      const asMembers = written.map((type) => types.substitute(type, bound));
      const overrides = (near: Candidate) =>
        (near.method.scope !== method.scope && areSame(near.types, asMembers)) ||
        areSame(this.#declaredTypes.get(near.method), written);
      const isVariadic = this.#parametersOf(method).at(-1)?.is(Flag.variadic) === true;
      if (!kept.some(overrides)) kept.push({ method, types: asMembers, isVariadic });
    }
    return kept;
  }

  #applicable(candidates: readonly Candidate[], call: Expression): Definition[] {
    const values = call.arguments.map((each) => (isFunction(each) ? UNKNOWN : this.#typeOf(each)));
    const phases = PHASES.map((phase) => candidates.flatMap((each) => this.#match(each, phase, call, values) ?? []));
    const matches = phases.flat();
    if (matches.every(({ method }) => method === matches[0]!.method)) return matches[0] ? [matches[0].method] : [];
    // The code compiles, so an argument for which all the matches want one type is of that type.
    const isSettled = (at: number) =>
      matches.every(({ wanted }) => this.#conversions.haveSameErasure(wanted[at]!, matches[0]!.wanted[at]!));
    const isCertain = ({ fits }: Match) => fits.every((fit, at) => fit === YES || isSettled(at));

    const chosen = new Set<Definition>();
    for (const phase of phases) {
      const certain = phase.filter(isCertain);
      // Whenever `other` applies, so does `match`, and it is the better one.
      const beats = (match: Match, other: Match) =>
        match !== other && this.#isBetter(match, other, certain.includes(match), call, values);
      for (const other of phase) {
        if (!phase.some((match) => beats(match, other) && !beats(other, match))) chosen.add(other.method);
      }
      if (certain.length > 0) break;
    }
    return [...chosen];
  }

  /** A type parameter that is not in scope is what is left of a raw type or of a failed inference. */
  #typeOf(argument: Expression): Value {
    const value = this.#resolver.evaluator.evaluate(argument);
    if (value.is === "defined") return UNKNOWN;
    if (value.is !== "typeParameter") return value;
    const { scope } = value.definition;
    return scope.file === argument.file && scope.start <= argument.start && argument.start < scope.end
      ? value
      : UNKNOWN;
  }

  #match(candidate: Candidate, phase: (typeof PHASES)[number], call: Expression, values: Value[]): Match | undefined {
    const { method, types, isVariadic } = candidate;
    if (phase === "varargs" ? !isVariadic : types.length !== values.length) return undefined;
    const last = types.length - 1;
    // With no arguments for it, the type of the varargs still tells which method is more specific.
    const wanted =
      phase === "varargs"
        ? Array.from({ length: Math.max(values.length, types.length) }, (_, at) =>
            at < last ? types[at]! : (elementOf(types[last]!) ?? UNKNOWN),
          )
        : types;
    const fits: Fit[] = [];
    for (const [at, argument] of call.arguments.entries()) {
      const fit = isFunction(argument)
        ? this.#conversions.fitOfFunction(argument, wanted[at]!)
        : this.#conversions.fit(values[at]!, wanted[at]!, phase !== "strict");
      if (fit === NO) return undefined;
      fits.push(fit);
    }
    return { method, wanted, fits };
  }

  #isBetter(match: Match, other: Match, isCertain: boolean, call: Expression, values: Value[]): boolean {
    const conversions = this.#conversions;
    return match.wanted.every((ours, at) => {
      const theirs = other.wanted[at];
      if (!theirs || conversions.haveSameErasure(ours, theirs)) return true;
      if (!isCertain && match.fits[at] === MAYBE) return false;
      const argument = call.arguments[at];
      if (conversions.fit(ours, theirs, false) === YES) return true;
      if (argument && isFunction(argument)) return this.#givesResult(ours) && !this.#givesResult(theirs);
      // The argument's own type is as specific as any that takes it, and so is the type of its own constant.
      const value = values[at];
      const isOwnConstant = value?.is === "outside" && ours.is === "outside" && theirs.is !== "outside";
      return value !== undefined && (conversions.haveSameErasure(value, ours) || isOwnConstant);
    });
  }

  #givesResult(functional: Value): boolean {
    const { inference } = this.#resolver;
    const method = inference.signatureOf(functional)?.definitions[0];
    return method !== undefined && !isVoid(inference.returnedBy(method));
  }
}
