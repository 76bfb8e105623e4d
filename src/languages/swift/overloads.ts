// Choosing among functions of one base name: by argument labels, then by the arguments' types.
import { type Definition, type Expression, Flag } from "../../native/facts/index.ts";
import type { Callee } from "../../resolve/calls.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import { type Defined, defined, definitionOf } from "../../resolve/values.ts";
import { preferring } from "../nearness.ts";
import { labelOf, withoutLabel } from "../labels.ts";
import { extensionAround, isFunction } from "./extensions.ts";

/** Undefined for `_`, and for the parameters of a closure. */
export function labelOfParameter(parameter: Definition): string | undefined {
  const label = parameter.scope.owner?.is(Flag.closure) ? "_" : /^`?([^\s:`]+)/.exec(parameter.rawSignature)?.[1];
  return label === "_" ? undefined : label;
}

const labelsOf = ({ parameters }: Definition) => parameters.map((each) => labelOfParameter(each) ?? "_").join(":");

const isClosure = ({ kind }: Expression) => kind === "definition";
const mayBeLeftOut = (parameter: Definition) => parameter.is(Flag.optional | Flag.variadic);

/** For each parameter, its first argument. Undefined if the labels do not fit. */
export function matchArguments(callable: Definition, call: Expression): (Expression | undefined)[] | undefined {
  const { parameters } = callable;
  const args = call.arguments;
  if (callable.is(Flag.closure)) return [...args];
  const trailingFrom = args.findLastIndex((each) => !isClosure(each)) + 1;
  let next = 0;
  const takesTrailing = (parameter: Definition, index: number) => {
    if (!mayBeLeftOut(parameter)) return true;
    const required = parameters.slice(index + 1).filter((each) => !mayBeLeftOut(each)).length;
    // A function type may hide behind an alias, so the last parameter takes what no other did.
    return required < args.length - next && (parameter.rawSignature.includes("->") || index === parameters.length - 1);
  };
  const matched = parameters.map((parameter, index) => {
    const argument = args[next];
    const label = argument && labelOf(argument)?.replaceAll("`", "");
    const fits = next >= trailingFrom ? takesTrailing(parameter, index) : label === labelOfParameter(parameter);
    if (!argument || !fits) return undefined;
    next++;
    if (parameter.is(Flag.variadic)) while (next < trailingFrom && labelOf(args[next]!) === undefined) next++;
    return argument;
  });
  return next === args.length && parameters.every((each, at) => matched[at] ?? mayBeLeftOut(each))
    ? matched
    : undefined;
}

export class Overloads {
  readonly #resolver: Resolver;

  constructor(resolver: Resolver) {
    this.#resolver = resolver;
  }

  /** Empty if the labels fit none: the function meant is then generated, or inherited from outside. */
  choose(callee: Defined, call: Expression | undefined): readonly Definition[] {
    const functions = callee.definitions.filter(isFunction);
    if (!call) return functions;
    let candidates: readonly Definition[] = functions.filter((each) => matchArguments(each, call));
    if (candidates.length <= 1) return candidates;
    if (callee.receiver?.is === "instance" && callee.receiver.isSelf) {
      const isStatic = this.#resolver.types.selfGiverAt(call.scope)?.is(Flag.static);
      candidates = preferring(candidates, (each) => each.is(Flag.static) === isStatic);
    }
    candidates = this.#withoutOverridden(candidates, callee);
    if (candidates.length === 1) return candidates;
    const costs = new Map(candidates.map((each) => [each, this.costsOf(each, callee, call)]));
    candidates = preferring(candidates, (each) => !costs.get(each)!.includes(Infinity));
    // An argument of exactly one candidate's type rules out the others, if it leaves no worse off elsewhere.
    const beats = (a: Definition, b: Definition) => {
      const [ours, theirs] = [costs.get(a)!, costs.get(b)!];
      const [ourTypes, theirTypes] = [a, b].map((each) => writtenTypesOf(each, call));
      const isSame = (at: number) => ourTypes![at] === theirTypes![at];
      if (!ours.every((cost, at) => cost === 0 || isSame(at))) return false;
      if (theirs.some((cost, at) => cost !== 0 && !isSame(at))) return true;
      return ours.every((_, at) => isSame(at)) && a.parameters.length < b.parameters.length;
    };
    return preferring(candidates, (each) => !candidates.some((other) => beats(other, each)));
  }

  readonly #namesakesByShape = new Map<string, Definition[]>();

  /** What a call on an unknown receiver may reach: whatever has its name, less the functions whose labels do not fit. */
  namesakes(callee: Callee, call: Expression): Definition[] {
    const shape = [
      callee.unknownMember,
      ...call.arguments.map((each) => (isClosure(each) ? "{}" : labelOf(each))),
    ].join();
    let found = this.#namesakesByShape.get(shape);
    if (!found) {
      const all = this.#resolver.calls.possibleTargets({ ...callee, resolved: [], ambiguous: [] });
      found = all.filter((each) => !isFunction(each) || matchArguments(each, call));
      this.#namesakesByShape.set(shape, found);
    }
    return found;
  }

  /** For each argument; undefined where there is no telling. */
  costsOf(callable: Definition, { bound, receiver }: Defined, call: Expression): (number | undefined)[] {
    const { evaluator, overloads } = this.#resolver;
    return (matchArguments(callable, call) ?? []).flatMap((labelled, index) => {
      if (!labelled) return [];
      const argument = withoutLabel(labelled);
      const parameter = overloads.parameterType(defined([callable], bound, receiver), index);
      const value = argument.kind === "member" && argument.operand.kind === "typeOf" ? undefined : argument;
      const cost = value && overloads.cost(evaluator.evaluate(value), parameter);
      // A literal may stand for another type, and an extension may make a standard type conform.
      const isConvertible = value?.kind === "literal" || (value && definitionOf(parameter)?.kind === "interface");
      return [cost === Infinity && isConvertible && this.#isStandard(value) ? undefined : cost];
    });
  }

  #isStandard(argument: Expression): boolean {
    return definitionOf(this.#resolver.evaluator.evaluate(argument))?.file.isOutside ?? true;
  }

  /** Whether two members could be one another's override or witness. */
  haveOneSignature(near: Definition, far: Definition, { bound, receiver }: Defined): boolean {
    if (near.is(Flag.static) !== far.is(Flag.static) || isFunction(near) !== isFunction(far)) return false;
    const { overloads } = this.#resolver;
    return (
      labelsOf(near) === labelsOf(far) &&
      near.parameters.every((parameter, index) => {
        if (writtenTypeOf(parameter) === writtenTypeOf(far.parameters[index]!)) return true;
        const [ours, theirs] = [near, far].map((each) =>
          overloads.parameterType(defined([each], bound, receiver), index),
        );
        // A requirement may be written with `Self` or an associated type.
        const isOpen = theirs!.is === "unknown" || (theirs!.is === "instance" && theirs.isSelf);
        return (isOpen && far.is(Flag.abstract)) || overloads.cost(ours!, theirs!) === 0;
      })
    );
  }

  /**
   * Candidates come nearest type first. A type's own member stands before a protocol's. Of a requirement and its default,
   * a value of the protocol calls the first, and one of a conforming type the second.
   */
  #withoutOverridden(candidates: readonly Definition[], callee: Defined): readonly Definition[] {
    const { declarations } = this.#resolver;
    const isConcrete = definitionOf(callee.receiver)?.kind !== "interface" && callee.receiver?.is !== "typeParameter";
    const rankOf = (each: Definition) =>
      declarations.containerOf(each)?.kind !== "interface"
        ? 0
        : (extensionAround(each) !== undefined) === isConcrete
          ? 1
          : 2;
    const ranked = [...candidates].sort((a, b) => rankOf(a) - rankOf(b));
    const overrides = (near: Definition, far: Definition) =>
      (rankOf(near) < rankOf(far) || declarations.containerOf(near) !== declarations.containerOf(far)) &&
      this.haveOneSignature(near, far, callee);
    return ranked.filter((far, index) => !ranked.slice(0, index).some((near) => overrides(near, far)));
  }
}

const writtenTypeOf = ({ rawSignature }: Definition) => rawSignature.replace(/^[^:]*:|@escaping|\s/g, "");

/** Of the parameters that a call gives an argument. */
const writtenTypesOf = (callable: Definition, call: Expression) =>
  matchArguments(callable, call)!.flatMap((each, index) => (each ? writtenTypeOf(callable.parameters[index]!) : []));
