// The types of C#'s own kinds of expression.
import { type Definition, type Expression, Flag } from "../../native/facts/index.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import type { Rules } from "../../resolve/rules.ts";
import { UNKNOWN, type Value, defined, instance, optionsOf, outside } from "../../resolve/values.ts";
import type { Binder } from "./binder.ts";
import { type Conversions, YES } from "./conversions.ts";
import { parametersOf, signatureOf } from "./signatures.ts";
import { isNumber, isValueType, standardName, standardType, withoutNullable } from "./standard.ts";
import type { Targets } from "./targets.ts";

export function expressionRules(
  resolver: Resolver,
  binder: Binder,
  conversions: Conversions,
  targets: Targets,
): Partial<Rules> {
  const { evaluator, inference, members, types, unwrapper, variables } = resolver;
  const operandsOf = ({ arguments: operands }: Expression) =>
    operands.map((each) => (each.is(Flag.type) ? types.evaluate(each) : evaluator.evaluate(each)));

  /** A conditional has one static type: that of the option which the others convert to. */
  function commonType(value: Value): Value {
    const known = optionsOf(value).filter(({ is }) => is !== "unknown");
    if (known.length <= 1) return known[0] ?? UNKNOWN;
    return known.find((type) => known.every((other) => conversions.fit(other, type) === YES)) ?? binder.agreed(known);
  }

  function arithmetic({ arguments: operands }: Expression): Value {
    const values = [];
    // From the right, since a long concatenation nests to the left.
    for (const operand of operands.toReversed()) {
      const value = withoutNullable(evaluator.evaluate(operand));
      if (standardName(value) === "String") return value;
      values.push(value);
    }
    if (values.every(isNumber)) return commonType({ is: "union", parts: [standardType(resolver, "int"), ...values] });
    const isClosed = (value: Value) =>
      value.is === "instance" && (value.type.kind === "enum" || /^(?:Boolean|TimeSpan)$/.test(standardName(value)));
    return values.every(isClosed) ? binder.agreed(values) : UNKNOWN;
  }

  function operation(expression: Expression, standard: () => Value): Value {
    if (expression.name === "arithmetic") return arithmetic(expression);
    if (expression.name === "coalesce") return withoutNullable(operandsOf(expression)[0]!);
    if (expression.name !== "query") return standard();
    const [source, selected] = operandsOf(expression);
    const isSequence = unwrapper.apply(source!, "element", expression.file).is !== "unknown";
    return isSequence ? standardType(resolver, "IEnumerable", [selected!]) : UNKNOWN;
  }

  function literal(expression: Expression, standard: () => Value): Value {
    const { name } = expression;
    if (name === "") return standard();
    const operands = operandsOf(expression);
    if (name === "named" || (name === "?" && !isValueType(operands[0]!))) return operands[0]!;
    return standardType(resolver, name === "?" ? "Nullable" : name, operands);
  }

  /** `var (a, b) = …` takes a tuple's items, a record's components, or what `Deconstruct` gives. */
  function deconstructed(expression: Expression, standard: () => Value): Value {
    const whole = evaluator.evaluate(expression.operand);
    if (whole.is !== "instance") return standard();
    const method = members.find(whole, "Deconstruct", "call", expression.file);
    const owner = method?.is === "defined" && method.definitions.length === 1 ? method.definitions[0]! : whole.type;
    const hasFields = !owner.name || standardName(whole) === "KeyValuePair";
    const parts = hasFields ? owner.body!.definitions.filter((each) => each.isVariable) : parametersOf(owner);
    const part = parts[Number(expression.arguments[0]!.detail)];
    return part ? variables.read(defined([part], whole.bound)) : UNKNOWN;
  }

  function resultOf(call: Expression, standard: () => Value): Value {
    const { operand } = call;
    if (binder.groupOf(call)) {
      const results = binder
        .matchesOf(call)
        .map(({ method, bound }) => types.substitute(inference.returnedBy(method), bound));
      if (results.length > 0 || operand.name !== "ToString") return binder.agreed(results);
    }
    // Whatever the receiver is.
    if (operand.name === "ToString") return standardType(resolver, "string");
    const signature = signatureOf(resolver, evaluator.evaluate(operand.name === "Invoke" ? operand.operand : operand));
    if (signature) return signature.result;
    return evaluator.evaluate(operand).is === "outside" ? standard() : UNKNOWN;
  }

  function read(variable: Definition, standard: () => Value): Value {
    if (variable.parent?.kind === "enum" && variable.kind === "constant") return instance(variable.parent);
    if (variable.form === "out") return targets.typeOfOut(variable);
    return variable.kind === "parameter" && !variable.type ? targets.typeOfParameter(variable) : standard();
  }

  return {
    read,
    forwardsBy: "nullable",
    unwrap: {
      await: [["GetAwaiter", "GetResult"]],
      element: [
        ["GetEnumerator", "Current"],
        ["GetAsyncEnumerator", "Current"],
      ],
      nullable: [["__Underlying"]],
      subscript: [["this[]"]],
    },

    applyType(_base, _typeArguments, standard) {
      const type = standard();
      return type.is === "outside" ? outside(type.name.slice(type.name.lastIndexOf(".") + 1), type.holdsOthers) : type;
    },

    evaluate(expression, standard) {
      switch (expression.kind) {
        case "call":
          return resultOf(expression, standard);
        case "new":
          return binder.createdBy(expression);
        case "literal":
          return literal(expression, standard);
        case "tuple":
          return operation(expression, standard);
        case "union":
          return commonType(standard());
        case "definition":
          return expression.definition.hasMembers ? instance(expression.definition) : standard();
        case "unwrap": {
          const value = expression.name === "item" ? deconstructed(expression, standard) : standard();
          // What a library's type holds is not of that type.
          return value.is === "outside" && value === evaluator.evaluate(expression.operand)
            ? outside(`${value.name}()`)
            : value;
        }
        default:
          return standard();
      }
    },
  };
}
