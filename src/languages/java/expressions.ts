// The types of Java's own kinds of expression.
import { type Definition, type Expression, Flag, type Scope } from "../../native/facts/index.ts";
import { cached } from "../../resolve/memo.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import type { Rules } from "../../resolve/rules.ts";
import { type Defined, UNKNOWN, type Value, defined, definitionOf, instance, outside } from "../../resolve/values.ts";
import { isStandard, standardType } from "./ancestors.ts";
import { BOXES, unboxed, widest } from "./primitives.ts";
import { accessedComponent, isComponent } from "./records.ts";
import { targetTyping } from "./targets.ts";

export const ARRAY = "$Array";
/** The result of arithmetic on an operand whose type is not known. */
export const SOME_PRIMITIVE = outside("primitive");

const isString = (value: Value) => value.is === "instance" && value.type.name === "String" && isStandard(value.type);

export function expressionRules(resolver: Resolver): Partial<Rules> {
  const { evaluator, hierarchy, inference, overloads, types, variables } = resolver;
  const withTargetType = targetTyping(resolver);
  const anonymousClassesIn = cached(
    (scope: Scope) => new Map(scope.named("").flatMap((each) => (each.hasMembers ? [[each.type, each]] : []))),
  );

  function operatorResult({ name, arguments: operands }: Expression): Value {
    const primitives = [];
    // From the right, since a long concatenation nests to the left.
    for (const operand of operands.toReversed()) {
      const value = evaluator.evaluate(operand);
      if (isString(value)) return value;
      primitives.push(value === SOME_PRIMITIVE ? "some" : unboxed(value));
    }
    if (primitives.includes("boolean")) return name === "sum" ? UNKNOWN : outside("boolean");
    if (name === "sum" && primitives.includes(undefined)) return UNKNOWN;
    const known = primitives.filter((each): each is string => BOXES.has(each ?? ""));
    return known.length === primitives.length ? outside(widest(["int", ...known])) : SOME_PRIMITIVE;
  }

  function literal(expression: Expression, standard: () => Value): Value {
    const { name } = expression;
    if (name === "String" || name === "Class") {
      const typeArguments = expression.arguments.map((each) => types.evaluate(each));
      return standardType(resolver, name, typeArguments);
    }
    let value = standard();
    if (name !== ARRAY) return value;
    for (let more = expression.detail.split("[").length - 2; more > 0; more--) value = types.builtin(ARRAY, [value]);
    return value;
  }

  /** A conditional or a multi-catch has one static type: the nearest that all its options share. */
  function commonType(value: Value): Value {
    if (value.is !== "union") return value;
    const primitives = value.parts.flatMap((part) => unboxed(part) ?? []);
    if (primitives.length === value.parts.length) return outside(widest(primitives));
    const instances = value.parts.filter((part) => part.is === "instance");
    if (instances.length < value.parts.length) return value;
    const first = instances[0]!;
    const { order } = hierarchy.ancestry(first.type);
    const shared = order.find((each) => instances.every(({ type }) => hierarchy.distance(type, each) !== undefined));
    if (!shared) return UNKNOWN;
    return instances.find(({ type }) => type === shared) ?? instance(shared, hierarchy.bindingsOf(first));
  }

  /** `Trait.super` is that interface, and `Outer.super` the superclass of that enclosing class. */
  function qualifiedSuper(qualifier: Expression): Value {
    const type = definitionOf(evaluator.evaluate(qualifier));
    if (!type) return types.evaluate(qualifier);
    return type.kind === "interface" ? instance(type) : (hierarchy.supertypesOf(type)[0]?.value ?? UNKNOWN);
  }

  /** A component that is named as a method stays one, where reading it would give its value. */
  function method(name: Expression): Value {
    const denoted = evaluator.denote(name);
    if (denoted.is !== "defined") return denoted;
    if (!denoted.definitions.some(isComponent)) return withTargetType(denoted, name);
    const methods = denoted.definitions.filter((each) => each.isCallable);
    return methods.length > 0 ? { ...denoted, definitions: methods } : denoted;
  }

  /** A static field or nested type that the prelude leaves out cannot be one of the project's values. */
  function field(name: Expression, standard: () => Value): Value {
    const value = standard();
    if (value !== UNKNOWN || name.kind !== "member") return value;
    const denoted = evaluator.denote(name);
    return denoted.is === "outside" && evaluator.evaluate(name.operand).is === "defined"
      ? outside(denoted.name)
      : value;
  }

  /** An array that is passed for `T...` is the whole list, so `T` is its element. */
  function withSpreadArray(callee: Defined, call: Expression): Defined | undefined {
    const isVariadic = (each: Definition) =>
      types.parametersOf(each).length > 0 && each.parameters.at(-1)?.is(Flag.variadic);
    const method = callee.definitions.some(isVariadic) ? overloads.choose(callee, call)[0] : undefined;
    if (!method || !isVariadic(method) || method.parameters.length !== call.arguments.length) return undefined;
    const open = types.parametersOf(method).filter((each) => !callee.bound.has(each));
    const found = new Map<Definition, Value>();
    const array = evaluator.evaluate(call.arguments.at(-1)!);
    inference.unify(variables.contentOf(method.parameters.at(-1)!), array, open, found);
    return found.size > 0 ? defined([method], new Map([...callee.bound, ...found]), callee.receiver) : undefined;
  }

  return {
    typeOf: (lambda) => (lambda.form === "returned" ? lambda.parent?.returns : undefined),

    call(callee, call, standard) {
      const spread = call && withSpreadArray(callee, call);
      return spread ? inference.resultOf(spread, call) : standard();
    },

    unwrap: { element: [["$element"], ["iterator", "next"]] },

    evaluate(expression, standard) {
      switch (expression.kind) {
        case "tuple":
          return operatorResult(expression);
        case "literal":
          return literal(expression, standard);
        case "union":
          return commonType(standard());
        case "unwrap":
          return expression.name === "super" ? qualifiedSuper(expression.operand) : standard();
        case "name":
        case "member":
          return expression.is(Flag.called) && !expression.is(Flag.type)
            ? method(expression)
            : field(expression, standard);
        case "call": {
          // Whatever the receiver is.
          if (expression.operand.name === "toString" && expression.arguments.length === 0)
            return standardType(resolver, "String");
          const component = accessedComponent(resolver, expression);
          return component ? variables.read(component) : standard();
        }
        case "new": {
          const anonymous = anonymousClassesIn(expression.scope).get(expression.operand);
          // With `<>`, only the creation knows the type arguments.
          const isDiamond = expression.operand.kind === "generic" && expression.operand.arguments.length === 0;
          return anonymous && !isDiamond ? instance(anonymous) : standard();
        }
        case "self": {
          // In `this(…)` it names the class.
          const self = standard();
          return expression.is(Flag.called) && self.is === "instance" ? defined([self.type], self.bound) : self;
        }
        default:
          return standard();
      }
    },

    read: (variable, standard) =>
      variable.form === "enum" && variable.parent ? instance(variable.parent) : commonType(standard()),

    // A `?` leaves its type parameter unbound, so that the parameter's own bound still holds.
    applyType(_base, typeArguments, standard) {
      const type = standard();
      if (type.is !== "instance" || !typeArguments.includes(UNKNOWN)) return type;
      return instance(type.type, new Map([...type.bound].filter(([, argument]) => argument !== UNKNOWN)));
    },
  };
}
