// The ways in which a call could bind, and what each infers for its method's type parameters.
import { type Definition, type Expression, Flag } from "../../native/facts/index.ts";
import { cached } from "../../resolve/memo.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import { type Bindings, type Defined, UNKNOWN, type Value, defined, definitionOf } from "../../resolve/values.ts";
import { type Conversions, type Fit, NO, YES } from "./conversions.ts";
import type { Extensions } from "./extensions.ts";
import {
  declaredTypeOf,
  isExtension,
  isLambda,
  lineUp,
  parametersOf,
  signatureOf,
  typeParametersOf,
  withoutLabel,
} from "./signatures.ts";
import { onlyArgumentOf } from "./standard.ts";

export interface Candidate {
  /** A method, a constructor, or a type for a constructor that is not written. */
  readonly method: Definition;
  /** Any that applies shuts out those of a higher rank: a class's before its base's, and these before extensions. */
  readonly rank: number;
  /** For an extension method the receiver comes first. */
  readonly args: readonly Expression[];
  /** For each argument, its parameter and the type that is written for it. */
  readonly takers: readonly Definition[];
  readonly declared: readonly Value[];
  readonly isExpanded: boolean;
  /** What the receiver and the written type arguments bind. */
  readonly given: Bindings;
}

export interface Match extends Candidate {
  readonly bound: Bindings;
  readonly wanted: readonly Value[];
  readonly fits: readonly Fit[];
}

export const EXTENSION_RANK = 1000;

export class Candidates {
  readonly #resolver: Resolver;
  readonly #conversions: Conversions;
  readonly #extensions: Extensions;
  readonly #parametersOf = cached(parametersOf);

  constructor(resolver: Resolver, conversions: Conversions, extensions: Extensions) {
    this.#resolver = resolver;
    this.#conversions = conversions;
    this.#extensions = extensions;
  }

  /** Those that take as many arguments, by those names. */
  of(callee: Defined, call: Expression): Candidate[] {
    const { types } = this.#resolver;
    const generic = call.kind === "call" && call.operand.kind === "generic" ? call.operand : undefined;
    const named = generic?.operand ?? call.operand;
    const typeArguments = generic?.arguments.map((each) => types.evaluate(each)) ?? [];
    const hasReceiver = named.kind === "member" && callee.receiver?.is !== "defined";
    const extending = hasReceiver ? callee.definitions.filter(isExtension) : [];
    // A property may be named as its type, and then stands for both.
    const mayBeEither =
      call.kind === "new" ||
      named.kind !== "member" ||
      named.operand.kind === "super" ||
      (named.operand.name === definitionOf(callee.receiver)?.name && hasReceiver);
    const isOnItsSide = (method: Definition) =>
      mayBeEither || method.is(Flag.static) !== hasReceiver || (method.file.isOutside && !hasReceiver);
    const ranks = this.#ranks(
      callee.definitions.filter((each) => !extending.includes(each) && isOnItsSide(each)),
      callee.bound,
    );
    for (const each of extending) ranks.set(each, EXTENSION_RANK + (this.#extensions.distanceOf(each, named) ?? 0));

    return [...ranks].flatMap(([method, rank]) => {
      const parameters = this.#parametersOf(method);
      const written = rank >= EXTENSION_RANK ? [named.operand, ...call.arguments] : call.arguments;
      if (generic && types.parametersOf(method).length !== typeArguments.length) return [];
      return [false, true].flatMap((isExpanded) => {
        const takers = lineUp(parameters, written, isExpanded);
        if (!takers) return [];
        const declared = takers.map((each) => {
          const type = declaredTypeOf(this.#resolver, each);
          return !isExpanded || each !== parameters.at(-1)
            ? type
            : type.is === "instance"
              ? onlyArgumentOf(type)
              : UNKNOWN;
        });
        const given = types.bind(method, typeArguments, callee.bound);
        return { method, rank, args: written.map(withoutLabel), takers, declared, isExpanded, given };
      });
    });
  }

  /** The methods come nearest type first. An override takes the rank of the method that it replaces. */
  #ranks(methods: readonly Definition[], bound: Bindings): Map<Definition, number> {
    const { declarations } = this.#resolver;
    const ownerOf = (method: Definition) =>
      declarations.canonical(method.hasMembers ? method : (method.parent ?? method));
    const owners = [...new Set(methods.map(ownerOf))];
    const ranks = new Map<Definition, number>();
    for (const method of methods) {
      const replaces = (near: Definition) =>
        ownerOf(near) !== ownerOf(method) && this.#haveSameParameters(near, method, bound);
      const nearer = owners.length > 1 ? [...ranks.keys()].find(replaces) : undefined;
      // The classes of `using static` are equals.
      const rank = method.is(Flag.static) && method.parent?.is(Flag.static) ? 0 : owners.indexOf(ownerOf(method));
      if (!nearer || rank === 0 || nearer.is(Flag.override)) ranks.set(rank > 0 && nearer ? nearer : method, rank);
    }
    return ranks;
  }

  #haveSameParameters(near: Definition, far: Definition, bound: Bindings): boolean {
    const { types } = this.#resolver;
    const [ours, theirs] = [near, far].map((method) => {
      const erased = new Map([...bound, ...types.parametersOf(method).map((each) => [each, UNKNOWN] as const)]);
      return this.#parametersOf(method).map((each) => types.substitute(declaredTypeOf(this.#resolver, each), erased));
    });
    return (
      types.parametersOf(near).length === types.parametersOf(far).length &&
      ours!.length === theirs!.length &&
      ours!.every((type, at) => this.#conversions.areSame(type, theirs![at]!, true))
    );
  }

  /** @param before lambdas from this argument on are not read, since their parameters wait on the answer */
  infer({ method, args, declared, given }: Candidate, before: number): Bindings {
    const open = typeParametersOf(this.#resolver, method).filter((each) => !given.has(each));
    if (open.length === 0) return given;
    const { inference, types } = this.#resolver;
    const found = new Map<Definition, Value>();
    const unify = (pattern: Value, actual: Value) => {
      const isShapeless = actual.is === "typeParameter" && pattern.is !== "typeParameter";
      if (actual.is !== "defined")
        inference.unify(pattern, isShapeless ? types.boundOf(actual.definition) : actual, open, found);
    };
    args.forEach((argument, at) => isLambda(argument) || unify(declared[at]!, this.#conversions.typeOf(argument)));
    args.forEach((argument, at) => {
      const signature = found.size < open.length ? signatureOf(this.#resolver, declared[at]!) : undefined;
      if (!signature) return;
      const { parameters, result } = signature;
      if (isLambda(argument)) {
        const lambda = argument.definition;
        lambda.parameters.forEach((each, index) =>
          unify(parameters[index] ?? UNKNOWN, declaredTypeOf(this.#resolver, each)),
        );
        if (at < before && found.size < open.length) unify(result, this.#conversions.resultOf(lambda));
        return;
      }
      const group = this.#conversions.typeOf(argument);
      const known = new Map([...given, ...open.map((each) => [each, found.get(each) ?? UNKNOWN] as const)]);
      const taking = { parameters: parameters.map((each) => types.substitute(each, known)), result };
      const [only, other] = group.is === "defined" ? this.#conversions.methodsFor(group, taking) : [];
      if (only && !other) unify(result, inference.resultOf(defined([only], (group as Defined).bound), undefined));
    });
    return new Map([...given, ...open.map((each) => [each, found.get(each) ?? UNKNOWN] as const)]);
  }

  /** Undefined if some argument cannot be passed. */
  match(candidate: Candidate, readsLambdas: boolean): Match | undefined {
    const { types } = this.#resolver;
    const bound = this.infer(candidate, readsLambdas ? Infinity : 0);
    const wanted = candidate.declared.map((type) => types.substitute(type, bound));
    const fits: Fit[] = [];
    for (const [at, argument] of candidate.args.entries()) {
      const declared = candidate.declared[at]!;
      const isInferred =
        declared.is === "typeParameter" && bound.has(declared.definition) && !candidate.given.has(declared.definition);
      const fit = isInferred
        ? this.#fitOfInferred(argument, declared.definition, wanted[at]!, bound)
        : this.#conversions.fitOfArgument(argument, wanted[at]!, readsLambdas);
      if (fit === NO) return undefined;
      fits.push(fit);
    }
    return { ...candidate, bound, wanted, fits };
  }

  /** A type parameter becomes the widest of its arguments' types, within its constraints. */
  #fitOfInferred(argument: Expression, parameter: Definition, inferred: Value, bound: Bindings): Fit {
    const { types } = this.#resolver;
    const conversions = this.#conversions;
    if (isLambda(argument))
      return inferred.is === "unknown" ? NO : conversions.fitOfArgument(argument, inferred, false);
    const value = conversions.typeOf(argument);
    if (value.is === "defined") return inferred.is === "unknown" ? NO : conversions.fit(value, inferred);
    const constraint = types.substitute(types.boundOf(parameter), bound);
    const constraints =
      constraint.is === "intersection" ? constraint.parts : constraint.is === "unknown" ? [] : [constraint];
    const agrees =
      inferred === value || inferred.is === "unknown"
        ? YES
        : Math.max(conversions.fit(value, inferred), conversions.fit(inferred, value));
    return Math.min(agrees, ...constraints.map((each) => conversions.fit(value, each)));
  }
}
