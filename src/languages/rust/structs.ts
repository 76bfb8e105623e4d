// Literals and patterns of structs and variants.
import { type Definition, type Expression, Flag, type SourceFile } from "../../native/facts/index.ts";
import { cached } from "../../resolve/memo.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import { UNKNOWN, type Value, definitionOf, instance, mapOptions, optionsOf } from "../../resolve/values.ts";

/** A variant's enum, or the struct itself. */
export const typeBuiltBy = (constructor: Definition) =>
  constructor.kind === "variant" ? (constructor.parent ?? constructor) : constructor;
const keyOf = (field: Expression) => (field.kind === "typeOf" ? field.arguments[0]! : field);

export class Structs {
  readonly #resolver: Resolver;

  constructor(resolver: Resolver) {
    this.#resolver = resolver;
  }

  literal(literal: Expression): Value {
    const { evaluator, inference, types } = this.#resolver;
    return mapOptions(types.evaluate(literal.operand), (built) => {
      if (built.is !== "instance") return built;
      const type = typeBuiltBy(built.type);
      const wanted = types.parametersOf(type);
      const bound = new Map(built.bound);
      for (const field of bound.size < wanted.length ? literal.arguments : []) {
        const key = keyOf(field);
        const declared = built.type.body!.named(key.name)[0]?.type;
        if (!declared || bound.size === wanted.length) continue;
        if (key === field && !key.is(Flag.hidden)) continue;
        const value = key === field ? this.#shorthand(key) : evaluator.evaluate(field);
        inference.unify(types.evaluate(declared), value, wanted, bound);
      }
      return instance(type, bound, built.isSelf);
    });
  }

  #shorthand({ file, name, start }: Expression): Value {
    const variable = this.#namesIn(file).get(start);
    return variable?.name === name ? this.#resolver.evaluator.evaluate(variable) : UNKNOWN;
  }

  readonly #namesIn = cached(
    (file: SourceFile) =>
      new Map(
        file.expressions(["name"]).flatMap((each) => (each.is(Flag.hidden) ? [] : [[each.start, each] as const])),
      ),
  );

  readonly #literalsByKey = cached(
    (file: SourceFile) =>
      new Map(
        file
          .expressions(["new"])
          .flatMap((literal) => literal.arguments.map((field) => [keyOf(field), literal] as const)),
      ),
  );

  /** The field that a key of a struct literal sets. */
  fieldOf(key: Expression): Value {
    const { members, types } = this.#resolver;
    const literal = this.#literalsByKey(key.file).get(key);
    return literal ? members.of(types.evaluate(literal.operand), key.name, "value", key.file) : UNKNOWN;
  }

  /** A value seen as the struct or variant that a pattern names. */
  matched(value: Value, path: Expression): Value {
    const named = optionsOf(this.#resolver.types.evaluate(path))[0]!;
    if (named.is !== "instance") return UNKNOWN;
    const whole = optionsOf(value).find((each) => definitionOf(each) === typeBuiltBy(named.type));
    if (whole?.is === "instance") return instance(named.type, whole.bound);
    // What an outside function gives holds only things from outside.
    return value.is === "outside" && !value.holdsOthers && named.type.file.isOutside
      ? value
      : this.#withUnknowns(named.type);
  }

  #withUnknowns(constructor: Definition): Value {
    const parameters = this.#resolver.types.parametersOf(typeBuiltBy(constructor));
    return instance(constructor, new Map(parameters.map((each) => [each, UNKNOWN])));
  }

  item(value: Value, position: number): Value {
    if (value.is === "tuple") return value.items[position] ?? UNKNOWN;
    if (value.is === "outside") return value.holdsOthers ? UNKNOWN : value;
    const { types } = this.#resolver;
    const declared = value.is === "instance" ? value.type.parameters[position]?.type : undefined;
    return declared && value.is === "instance" ? types.substitute(types.evaluate(declared), value.bound) : UNKNOWN;
  }
}
