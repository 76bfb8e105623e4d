// The value that a variable, parameter or property holds.
import { type Definition, type Expression, Flag } from "../native/facts/index.ts";
import { Part } from "./part.ts";
import { type Defined, NOTHING, UNKNOWN, type Value, defined, instance, union } from "./values.ts";

const MAX_ASSIGNMENTS = 12;

export class Variables extends Part {
  readonly #values = this.valueMemo((definition: Definition) => {
    const { rules } = this.resolver;
    return rules.read ? rules.read(definition, () => this.#contentOf(definition)) : this.#contentOf(definition);
  });

  /** Turns what an expression refers to into its value. Functions and types are their own values. */
  read(denoted: Value, reference?: Expression): Value {
    if (denoted.is === "defined") return this.#readDefined(denoted, reference);
    if (denoted.is === "union") return this.#readEach(denoted.parts, reference);
    // A field of an outside container may be one of ours.
    const isHeld = denoted.is === "outside" && denoted.holdsOthers && reference?.kind === "member";
    return isHeld && !reference.is(Flag.called | Flag.type) ? UNKNOWN : denoted;
  }

  #readEach(options: readonly Value[], reference: Expression | undefined): Value {
    return union(options.map((option) => this.read(option, reference)));
  }

  #readDefined(denoted: Defined, reference: Expression | undefined): Value {
    const { inference, types } = this.resolver;
    const { definitions, bound, receiver } = denoted;
    const first = definitions[0]!;
    if (
      first.isCallable &&
      this.resolver.rules.callsWithoutParentheses &&
      reference?.kind !== "definition" &&
      reference?.is(Flag.called) === false
    ) {
      return inference.resultOf(denoted, undefined);
    }
    if (definitions.length > 1) return this.#readSeveral(denoted);
    if (!this.holdsValue(first)) return denoted;
    const value = this.contentOf(first);
    return value === NOTHING ? this.#readSeveral(denoted) : types.substitute(value, bound, receiver);
  }

  #readSeveral(denoted: Defined): Value {
    const { types } = this.resolver;
    const { definitions, bound, receiver } = denoted;
    const first = definitions[0]!;
    if (!definitions.some((each) => this.holdsValue(each))) return denoted;

    const holders = definitions.filter((each) => this.holdsValue(each));
    const others = definitions.filter((each) => !this.holdsValue(each));
    // One declared type speaks for all the assignments to a member.
    const typed = receiver && holders.find((each) => types.declaredTypeOf(each) ?? types.declaredResultOf(each));
    const values = (typed ? [typed] : holders.slice(0, MAX_ASSIGNMENTS)).map((each) => this.contentOf(each));
    let value = union(others.length > 0 && !typed ? [...values, defined(others, bound, receiver)] : values);
    // After `last = None` a loop may come round with what is assigned further down.
    if (value === NOTHING && !receiver) {
      const namesakes = first.scope.named(first.name).slice(0, MAX_ASSIGNMENTS);
      value = union(namesakes.filter((each) => each.isVariable).map((each) => this.contentOf(each)));
    }
    return types.substitute(value, bound, receiver);
  }

  /** False for a function or type, unless it is declared to be of some other type. */
  holdsValue(definition: Definition): boolean {
    const { kind } = definition;
    return (
      definition.isVariable ||
      definition.isAlias ||
      kind === "property" ||
      kind === "object" ||
      (kind === "variant" && !definition.body?.definitions.length)
    );
  }

  /** In terms of the type parameters around the definition. */
  contentOf(definition: Definition): Value {
    return this.#values.get(definition);
  }

  #contentOf(definition: Definition): Value {
    const { declarations, evaluator, inference, types } = this.resolver;
    const { kind } = definition;
    if (kind === "property") return inference.returnedBy(definition);
    const declared = types.declaredTypeOf(definition);
    if (declared) return types.evaluate(declared);
    if (kind === "object") return instance(definition);
    if (kind === "variant") {
      const enumeration = declarations.containerOf(definition);
      return enumeration ? instance(enumeration) : UNKNOWN;
    }
    if (kind === "parameter") return this.#parameter(definition);
    if (kind === "assignment") return this.#assigned(definition);
    // Declared now and assigned later.
    return definition.value
      ? evaluator.evaluate(definition.value)
      : definition.is(Flag.declaration)
        ? NOTHING
        : UNKNOWN;
  }

  #parameter(parameter: Definition): Value {
    const { evaluator, inference, types } = this.resolver;
    if (parameter.is(Flag.receiver)) return types.selfAt(parameter.scope);
    const expected = inference.parameterFromContext(parameter);
    if (expected.is !== "unknown" || !parameter.value) return expected;
    // A default shows one kind of value that callers pass, and not all.
    return union([evaluator.evaluate(parameter.value), UNKNOWN]);
  }

  /** The variable keeps its declared type, unless that leaves a choice which the assignment settles. */
  #assigned(assignment: Definition): Value {
    const { evaluator, types } = this.resolver;
    const variable = assignment.scope.named(assignment.name).find(({ kind }) => kind !== "assignment");
    const declared = variable && types.declaredTypeOf(variable) ? this.contentOf(variable) : UNKNOWN;
    if (declared.is !== "unknown" && declared.is !== "union") return declared;
    const assigned = assignment.value ? evaluator.evaluate(assignment.value) : UNKNOWN;
    return declared.is === "union" && assigned.is !== "instance" ? declared : assigned;
  }
}
