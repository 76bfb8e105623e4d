// What named types are made of: their underlying types, and what indexing, ranging and calling give.
import type { Definition, Expression } from "../../native/facts/index.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import { UNKNOWN, type Value, mayHoldProjectValues, outside } from "../../resolve/values.ts";

/** Ends `type A B; type B A`. */
const MAX_UNDERLYING_STEPS = 32;
const INT = outside("int");

/** `type A B`, which unlike an alias has methods of its own. */
export const isDistinct = (type: Definition) => type.kind === "type" && type.form === "distinct";

const tupleOf = (items: readonly Value[]): Value => ({ is: "tuple", type: "", items });

/** The variables that a function's result list declares. */
export const namedResultsOf = (callable: Definition) =>
  callable.body?.definitions.filter(({ kind }) => kind === "variable") ?? [];

export class Shapes {
  readonly #resolver: Resolver;

  constructor(resolver: Resolver) {
    this.#resolver = resolver;
  }

  underlying(start: Value): Value {
    const { types } = this.#resolver;
    let value = start;
    for (let steps = 0; steps < MAX_UNDERLYING_STEPS; steps++) {
      if (value.is !== "instance" || !isDistinct(value.type)) return value;
      value = value.type.type ? types.substitute(types.evaluate(value.type.type), value.bound) : UNKNOWN;
    }
    return UNKNOWN;
  }

  /** The underlying type; for a type parameter, the one that its constraint asks for, as in `S ~[]E`. */
  core(value: Value): Value {
    const { hierarchy, types } = this.#resolver;
    if (value.is !== "typeParameter") return this.underlying(value);
    const bound = this.underlying(types.boundOf(value.definition));
    if (bound.is !== "instance" || bound.type.kind !== "interface") return bound;
    const terms = hierarchy.supertypesOf(bound.type).find(({ form }) => form === "_terms");
    return terms ? types.substitute(terms.value, bound.bound) : UNKNOWN;
  }

  /** The keys and elements of a slice, array or map; for a channel or an iterator, what it yields. */
  entriesOf(value: Value): readonly Value[] {
    const { overloads, types } = this.#resolver;
    const core = this.core(value);
    if (core.is === "outside") return core.holdsOthers ? [] : [core, core];
    if (core.is === "defined" && core.definitions[0]!.isCallable) {
      const consumer = this.underlying(overloads.parameterType(core, 0));
      return consumer.is === "defined" ? [0, 1].map((index) => overloads.parameterType(consumer, index)) : [];
    }
    if (core.is !== "instance" || !core.type.file.isOutside) return [];
    const held = types.parametersOf(core.type).map((parameter) => core.bound.get(parameter) ?? UNKNOWN);
    return core.type.name === "go_slice" ? [INT, ...held] : held;
  }

  /** The value of an `unwrap` expression. */
  unwrap({ name: operation, operand, arguments: keys }: Expression): Value {
    const value = this.#resolver.evaluator.evaluate(operand);
    if (operation === "index") return this.index(value, keys);
    if (operation === "element") return this.entriesOf(value)[0] ?? UNKNOWN;
    if (operation === "range") {
      // Ranging over a number gives numbers of the same type.
      const isNumber = value.is === "instance" && /^u?int\d*$/.test(nameOutside(this.core(value)));
      return tupleOf(isNumber ? [value] : this.entriesOf(value));
    }
    const position = Number(keys[0]!.detail);
    if (value.is === "tuple") return value.items[position] ?? UNKNOWN;
    // `v, ok := m[k]`, and likewise after an assertion or a receive.
    return position === 0 || operand.kind === "call" ? value : outside("bool");
  }

  /** Brackets index a container or give type arguments, and the grammar cannot tell which. */
  index(value: Value, keys: readonly Expression[]): Value {
    const { types } = this.#resolver;
    if (value.is !== "defined" && value.is !== "outside") return this.entriesOf(value)[1] ?? UNKNOWN;
    if (value.is === "outside" && !keys.some((key) => this.namesType(key))) return value.holdsOthers ? UNKNOWN : value;
    const typeArguments = keys.map((key) => types.evaluate(key));
    if (value.is === "defined") return types.specialize(value, typeArguments);
    return outside(value.name, value.holdsOthers || typeArguments.some((each) => mayHoldProjectValues(each)));
  }

  /** Whether the expression is one of the project's types, or may be made of them. */
  namesType(expression: Expression): boolean {
    const { evaluator } = this.#resolver;
    const { kind } = expression;
    if (kind === "generic" || kind === "unwrap") return this.namesType(expression.operand);
    if (kind === "cast") return expression.name === "pointer";
    if (kind === "literal") return expression.arguments.length > 0;
    const denoted = kind === "name" || kind === "member" ? evaluator.denote(expression) : UNKNOWN;
    return denoted.is === "defined" && isType(denoted.definitions[0]!);
  }

  resultOf(callable: Definition): Value | undefined {
    const results = namedResultsOf(callable).map((each) => this.#resolver.variables.contentOf(each));
    return results.length > 1 ? tupleOf(results) : results[0];
  }

  /** The type of a composite literal, which a nested one takes from the literal around it. */
  typeOfLiteral(literal: Definition): Value {
    const { types, variables } = this.#resolver;
    if (literal.type) return types.evaluate(literal.type);
    const outer = literal.scope.owner;
    const entries = outer?.kind === "object" ? this.entriesOf(variables.contentOf(outer)) : [];
    return entries[literal.form === "key" ? 0 : 1] ?? UNKNOWN;
  }
}

export const isType = ({ kind }: Definition) =>
  kind === "struct" || kind === "interface" || kind === "type" || kind === "typeParameter";

const nameOutside = (value: Value) => (value.is === "outside" ? value.name : "");
