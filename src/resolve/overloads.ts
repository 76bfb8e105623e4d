// Choosing among functions of one name: by the number of arguments, then by their types.
import { type Definition, type Expression, Flag } from "../native/facts/index.ts";
import { cached } from "./memo.ts";
import { Part } from "./part.ts";
import { type Defined, type Instance, UNKNOWN, type Value, defined } from "./values.ts";

/** Above any cost of a conversion that is known to work. */
const UNCERTAIN = 1000;
const VARIADIC = 10 * UNCERTAIN;

export class Overloads extends Part {
  readonly #parametersOf = cached((callable: Definition) => callable.parameters);

  /** The functions that a call may run. Several are left only where the arguments' types do not tell them apart. */
  choose(callee: Defined, call: Expression | undefined): readonly Definition[] {
    const { rules } = this.resolver;
    return rules.choose ? rules.choose(callee, call, () => this.#choose(callee, call)) : this.#choose(callee, call);
  }

  #choose(callee: Defined, call: Expression | undefined): readonly Definition[] {
    const callables = callee.definitions.filter((each) => each.isCallable);
    const { overloads } = this.resolver.rules;
    if (callables.length <= 1 || !overloads) return callables;
    const args = call?.arguments ?? [];
    // Where there are signatures, the implementation is not one of the choices.
    const signatures = overloads === "first" ? callables.filter((each) => each.is(Flag.declaration)) : callables;
    if (signatures.length === 0) return callables;
    const fitting = signatures.filter((each) => this.#takes(each, args));
    const candidates = fitting.length > 0 ? fitting : signatures;
    if (candidates.length === 1) return candidates;

    const costs = candidates.map((each) => this.#costsOf(defined([each], callee.bound, callee.receiver), args));
    const viable = candidates.flatMap((each, index) =>
      costs[index]!.includes(Infinity) ? [] : { each, costs: costs[index]! },
    );
    if (overloads === "first") return [viable[0]?.each ?? candidates[0]!];
    if (viable.length === 0) return candidates;
    const total = (list: number[]) => list.reduce((sum, cost) => sum + cost, 0);
    const cheapest = Math.min(...viable.map(({ costs }) => total(costs)));
    return this.#withoutOverridden(
      viable.filter(({ costs }) => total(costs) === cheapest).map(({ each }) => each),
      callee,
    );
  }

  #takes(callable: Definition, args: readonly Expression[]): boolean {
    if (args.some(({ kind }) => kind === "spread")) return true;
    const parameters = this.#parametersOf(callable);
    const required = parameters.filter((each) => !each.is(Flag.optional | Flag.variadic)).length;
    return (
      args.length >= required && (args.length <= parameters.length || parameters.some((each) => each.is(Flag.variadic)))
    );
  }

  #costsOf(callee: Defined, args: readonly Expression[]): number[] {
    const { evaluator } = this.resolver;
    const costs = args.map((argument, index) => {
      const value = argument.kind === "definition" ? evaluator.denote(argument) : evaluator.evaluate(argument);
      return this.cost(value, this.parameterType(callee, index)) ?? UNCERTAIN;
    });
    return this.#parametersOf(callee.definitions[0]!).some((each) => each.is(Flag.variadic))
      ? [...costs, VARIADIC]
      : costs;
  }

  /** Candidates come nearest type first, so of those with the same parameters the first overrides the rest. */
  #withoutOverridden(candidates: readonly Definition[], { bound, receiver }: Defined): readonly Definition[] {
    const { declarations } = this.resolver;
    const typesOf = (callable: Definition) =>
      this.#parametersOf(callable).map((_, index) => this.parameterType(defined([callable], bound, receiver), index));
    const overrides = (near: Definition, far: Definition) => {
      if (declarations.containerOf(near) === declarations.containerOf(far)) return false;
      const [ours, theirs] = [typesOf(near), typesOf(far)];
      return ours.length === theirs.length && ours.every((type, index) => !this.cost(type, theirs[index]!));
    };
    return candidates.filter((far, index) => !candidates.slice(0, index).some((near) => overrides(near, far)));
  }

  /** 0 if the argument is of the parameter's type, Infinity if it cannot be passed, undefined if there is no telling. */
  cost(argument: Value, parameter: Value): number | undefined {
    const { rules } = this.resolver;
    const standard = () => this.#cost(argument, parameter);
    return rules.conversionCost ? rules.conversionCost(argument, parameter, standard) : standard();
  }

  #cost(argument: Value, parameter: Value): number | undefined {
    const { hierarchy, inference, types } = this.resolver;
    const cheapest = (costs: (number | undefined)[]) => {
      const least = Math.min(...costs.map((cost) => cost ?? UNCERTAIN));
      return least === UNCERTAIN ? undefined : least;
    };
    if (parameter.is === "union") return cheapest(parameter.parts.map((part) => this.cost(argument, part)));
    if (argument.is === "union" || argument.is === "intersection")
      return cheapest(argument.parts.map((part) => this.cost(part, parameter)));
    if (argument.is === "outside" && parameter.is === "outside")
      return argument.name === parameter.name ? 0 : undefined;
    if (argument.is === "tuple") return this.cost(types.ofTuple(argument), parameter);
    if (argument.is === "defined" && argument.definitions[0]!.isCallable) {
      const signature = inference.signatureOf(parameter);
      if (signature)
        return Math.abs(signature.definitions[0]!.parameters.length - argument.definitions[0]!.parameters.length);
      return parameter.is === "instance" && !parameter.type.file.isOutside ? Infinity : undefined;
    }
    if (argument.is !== "instance") return undefined;
    if (parameter.is === "defined") return inference.signatureOf(argument) ? undefined : Infinity;
    if (parameter.is !== "instance") return undefined;
    const distance = hierarchy.distance(argument.type, parameter.type);
    if (distance !== undefined) return distance;
    const { opaque } = hierarchy.ancestry(argument.type);
    return opaque && (opaque.is === "unknown" || parameter.type.file.isOutside) ? undefined : Infinity;
  }

  /** The declared type of the parameter that takes the argument at `index`; for a variadic one, of each of them. */
  parameterType({ definitions, bound, receiver }: Defined, index: number): Value {
    const { types, unwrapper } = this.resolver;
    const parameters = this.#parametersOf(definitions[0]!);
    const variadic = parameters.findIndex((each) => each.is(Flag.variadic));
    const parameter = parameters[variadic >= 0 ? Math.min(index, variadic) : index];
    const declared = parameter && types.declaredTypeOf(parameter);
    if (!declared) return UNKNOWN;
    const type = types.substitute(types.evaluate(declared), bound, receiver);
    return parameter.is(Flag.variadic) ? unwrapper.apply(type, "element", parameter.file) : type;
  }

  /** The constructors that creating this instance may run, its own or inherited. */
  constructorsOf(created: Instance): Defined | undefined {
    const { hierarchy, members } = this.resolver;
    const { constructorName } = this.resolver.rules;
    const { order } = hierarchy.ancestry(created.type);
    if (constructorName) {
      const found = members.search(order, created, constructorName, "call");
      return found?.is === "defined" ? found : undefined;
    }
    const own = created.type.body?.definitions.filter(({ kind }) => kind === "constructor") ?? [];
    return own.length > 0 ? defined(own, created.bound, created) : undefined;
  }

  constructorOf(created: Instance, call: Expression): Defined | undefined {
    const all = this.constructorsOf(created);
    const chosen = all && this.choose(all, call)[0];
    return chosen && defined([chosen], all.bound, created);
  }
}
