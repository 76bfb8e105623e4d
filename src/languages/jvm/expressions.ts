// The values of the kinds of expression that Kotlin and Scala have and Java lacks.
import { type Definition, type Expression, Flag } from "../../native/facts/index.ts";
import { UNKNOWN, type Value, definitionOf, instance, optionsOf, outside } from "../../resolve/values.ts";
import { unboxed, widest } from "../java/primitives.ts";
import type { Jvm } from "./jvm.ts";
import { isData, isObject, parameterListsOf } from "./shapes.ts";

const ARITHMETIC = /^(?:[-+*/%&|^]|plus|minus|times|div|rem|and|x?or)$/;

export class Expressions {
  readonly #jvm: Jvm;

  constructor(jvm: Jvm) {
    this.#jvm = jvm;
  }

  evaluate(expression: Expression, standard: () => Value, asInJava: () => Value): Value {
    const { evaluator } = this.#jvm.resolver;
    switch (expression.kind) {
      case "name":
      case "member":
        return this.#read(expression, standard);
      case "definition":
        return isObject(expression.definition) ? instance(expression.definition) : standard();
      case "literal":
        return this.#literal(expression, asInJava);
      case "tuple":
        return expression.name === "Product" ? standard() : evaluator.evaluate(expression.arguments.at(-1)!);
      case "unwrap":
        return this.#unwrap(expression, standard);
      case "generic":
        return this.#withTypeArguments(expression, standard);
      case "union": {
        // The branches share a static type, which one that is unknown may widen.
        const value = asInJava();
        return optionsOf(value).includes(UNKNOWN) ? UNKNOWN : value;
      }
      case "self":
        return expression.is(Flag.called) ? asInJava() : this.#jvm.lookupIn(expression.file).self(expression);
      default:
        return standard();
    }
  }

  #read(path: Expression, standard: () => Value): Value {
    const { applications, resolver } = this.#jvm;
    const denoted = resolver.evaluator.denote(path);
    // A bare name from outside may be an inherited property that holds one of the project's values.
    if (denoted.is === "outside" && denoted.holdsOthers && !path.is(Flag.called | Flag.type)) return UNKNOWN;
    if (denoted.is !== "defined") return standard();
    if (applications.namesCall(path, denoted)) return applications.valueOf(path);
    const [first] = denoted.definitions as [Definition];
    return isObject(first) && !path.is(Flag.type | Flag.called) ? instance(first) : standard();
  }

  #literal(literal: Expression, asInJava: () => Value): Value {
    const { names, variables } = this.#jvm.resolver;
    if (literal.name === "$integer") return outside("int");
    if (literal.name === "$placeholder") return this.#jvm.lambdas.placeholderValue(literal);
    if (literal.name !== "$subject") return asInJava();
    for (let scope: typeof literal.scope | undefined = literal.scope; scope; scope = scope.parent) {
      const subject = names.follow(scope.named("case"), "value");
      if (subject) return variables.read(subject);
    }
    return UNKNOWN;
  }

  /** Scala's `make[Horn]` may be a whole call. */
  #withTypeArguments(expression: Expression, standard: () => Value): Value {
    const { applications, resolver } = this.#jvm;
    const { operand } = expression;
    const denoted = resolver.evaluator.denote(operand);
    if (denoted.is !== "defined" || expression.is(Flag.type) || !applications.namesCall(operand, denoted))
      return standard();
    const typeArguments = expression.arguments.map((each) => resolver.types.evaluate(each));
    const definitions = applications.at(operand).matches.map(({ definition }) => definition);
    if (definitions.length !== 1) return UNKNOWN;
    return applications.resultOf(resolver.types.specialize({ ...denoted, definitions }, typeArguments));
  }

  #unwrap(expression: Expression, standard: () => Value): Value {
    const { evaluator } = this.#jvm.resolver;
    const operand = () => evaluator.evaluate(expression.operand);
    switch (expression.name) {
      case "same":
        return operand();
      case "delegate":
        return this.#resultOf(operand(), "getValue", expression);
      case "generator":
        return this.#generated(operand(), expression);
      case "extract":
        return this.#extracted(operand(), expression.arguments[0]!);
      case "item": {
        const items = this.#componentsOf(operand(), expression);
        return items[Number(expression.arguments[0]!.detail)] ?? UNKNOWN;
      }
      default:
        return standard();
    }
  }

  #resultOf(receiver: Value, name: string, { file }: Expression): Value {
    const method = this.#jvm.resolver.members.find(receiver, name, "call", file);
    return method?.is === "defined" ? this.#jvm.applications.resultOf(method) : UNKNOWN;
  }

  /** `x <- xs` gives x whatever the function that `xs.map` takes is given. */
  #generated(source: Value, { file }: Expression): Value {
    const { inference, members, overloads } = this.#jvm.resolver;
    const receiver = this.#jvm.lookupIn(file).asCollection(source);
    const method = members.find(receiver, "map", "call", file) ?? members.find(receiver, "foreach", "call", file);
    const signature = method?.is === "defined" && inference.signatureOf(overloads.parameterType(method, 0));
    return signature ? overloads.parameterType(signature, 0) : UNKNOWN;
  }

  /** The parts that a pattern such as `Some(x)` finds in a value, as a tuple. */
  #extracted(subject: Value, extractor: Expression): Value {
    const { hierarchy, inference, types } = this.#jvm.resolver;
    const type = definitionOf(types.evaluate(extractor));
    if (!type || !isData(type)) return UNKNOWN;
    // The subject's type arguments are those of one of the case class's ancestors.
    const found = new Map<Definition, Value>();
    const own = types.selfOf(type);
    if (subject.is === "instance" && own.is === "instance") {
      const inherited = hierarchy.bindingsOf(own);
      for (const [parameter, argument] of subject.bound)
        inference.unify(inherited.get(parameter) ?? UNKNOWN, argument, types.parametersOf(type), found);
    }
    for (const each of types.parametersOf(type)) if (!found.has(each)) found.set(each, UNKNOWN);
    return { is: "tuple", type: "Product", items: this.#componentsOf(instance(type, found), extractor) };
  }

  #componentsOf(value: Value, place: Expression): readonly Value[] {
    if (value.is === "tuple") return value.items;
    if (value.is !== "instance") return [];
    if (isData(value.type))
      return parameterListsOf(value.type)[0]!.map((each) => this.#jvm.matcher.typeOf(each, value.bound));
    const isEntry = value.type.file.isOutside && value.type.name === "Entry";
    return isEntry ? ["getKey", "getValue"].map((name) => this.#resultOf(value, name, place)) : [];
  }

  /** The type of an operator's result, if its operands are numbers. */
  arithmeticResult({ operand, arguments: others }: Expression): Value | undefined {
    if (operand.kind !== "member" || others.length !== 1) return undefined;
    const isComparison = /^[<>]=?$/.test(operand.name);
    const isShift = /^(?:<<|>>>?|shl|u?shr)$/.test(operand.name);
    if (!isComparison && !isShift && !ARITHMETIC.test(operand.name)) return undefined;
    const operands = isComparison || isShift ? [operand.operand] : [operand.operand, others[0]!];
    const primitives = operands.map((each) => unboxed(this.#jvm.resolver.evaluator.evaluate(each)));
    if (!primitives.every((each) => each !== undefined)) return undefined;
    return outside(isComparison || primitives[0] === "boolean" ? "boolean" : widest(["int", ...primitives]));
  }

  /** Outside its own scope an opaque type is like no other, and has only extensions for members. */
  opaqueType(type: Definition): Value {
    return instance(type);
  }
}
