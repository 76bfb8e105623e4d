// The values of expressions: pointers, the operators that look through them, and `auto`.
import type { Definition, Expression, SourceFile } from "../../native/facts/index.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import type { Rules } from "../../resolve/rules.ts";
import { NOTHING, UNKNOWN, type Value, defined, mapOptions, outside } from "../../resolve/values.ts";
import { standInFor } from "./libraries.ts";

const MAX_ARROWS = 4;

/** What a pointer points to, or an array holds; undefined for any other value. */
export function pointeeOf(value: Value): Value | undefined {
  if (value.is !== "instance" || value.type.name !== "__pointer") return undefined;
  return value.bound.values().next().value ?? UNKNOWN;
}

/** Whether a declared type is `auto`, or a pointer to it. */
function isDeduced(type: Expression): boolean {
  return type.kind === "unknown" || (type.name === "__pointer" && type.arguments.every(isDeduced));
}

const spellBuiltin = (text: string) => {
  const words = text.split(/\s+/).filter((word) => !/^(int|const|volatile)$/.test(word));
  return words.sort().join(" ") || "int";
};

export function valueRules(resolver: Resolver): Pick<Rules, "evaluate" | "read" | "resultOf" | "applyType"> {
  const pointerTo = (value: Value) => resolver.types.builtin("__pointer", [value]);

  function callMember(receiver: Value, name: string, from: SourceFile): Value | undefined {
    const member = receiver.is === "instance" ? resolver.members.find(receiver, name, "call", from) : undefined;
    if (member?.is !== "defined") return undefined;
    // Overloads of these differ in constness or in the key, and seldom in what they give.
    return resolver.inference.resultOf(defined(member.definitions.slice(0, 1), member.bound, receiver), undefined);
  }

  const inside = (value: Value) =>
    value.is === "outside" && !value.holdsOthers ? outside(`${value.name}()`) : UNKNOWN;
  const dereference = (value: Value, operator: string, from: SourceFile): Value =>
    pointeeOf(value) ?? callMember(value, operator, from) ?? (value.is === "defined" ? value : inside(value));

  function arrow(start: Value, from: SourceFile): Value {
    let value = start;
    for (let step = 0; step < MAX_ARROWS; step++) {
      const pointee = pointeeOf(value);
      if (pointee) return pointee;
      const next = callMember(value, "operator->", from);
      if (!next) break;
      value = next;
    }
    return value.is === "outside" && !value.holdsOthers ? value : UNKNOWN;
  }

  /** `auto [a, b] = value` */
  function item(value: Value, position: number): Value {
    if (value.is !== "instance") return UNKNOWN;
    if (value.type.name === "tuple") return [...value.bound.values()][position] ?? UNKNOWN;
    const field = value.type.body?.definitions.filter(({ kind }) => kind === "field")[position];
    return field ? resolver.variables.read(defined([field], value.bound, value)) : (pointeeOf(value) ?? UNKNOWN);
  }

  function unwrap(value: Value, { name, file, arguments: keys }: Expression): Value {
    switch (name) {
      case "arrow":
        return arrow(value, file);
      case "pointee":
        return dereference(value, "operator*", file);
      case "subscript":
        return dereference(value, "operator[]", file);
      case "element":
        return dereference(callMember(value, "begin", file) ?? value, "operator*", file);
      case "address":
        return value.is === "defined" ? value : pointerTo(value);
      case "item":
        return item(value, Number(keys[0]!.detail));
      default:
        // Arithmetic keeps a number, a pointer, a string or an iterator what it is.
        return value.is === "outside" || (value.is === "instance" && value.type.file.isOutside) ? value : UNKNOWN;
    }
  }

  const deduced = (definition: Definition) =>
    definition.value ? resolver.evaluator.evaluate(definition.value) : UNKNOWN;

  return {
    evaluate(expression, standard) {
      const { kind, name } = expression;
      if (kind === "unwrap") {
        return mapOptions(resolver.evaluator.evaluate(expression.operand), (value) => unwrap(value, expression));
      }
      if (kind === "self" || (kind === "new" && name === "heap")) return pointerTo(standard());
      if (kind === "name" && name === "NULL") return NOTHING;
      if (kind !== "literal") return standard();
      if (name === "__builtin") return outside(spellBuiltin(expression.detail));
      if (name === "__braces") return UNKNOWN;
      return name === "__global" ? { is: "namespace", key: "" } : standard();
    },
    read(definition, standard) {
      const { parent, type } = definition;
      if (definition.kind === "constant" && !type)
        return parent?.kind === "enum" ? resolver.types.selfOf(parent) : outside("int");
      return type && isDeduced(type) ? deduced(definition) : standard();
    },
    resultOf: (callable, standard) => (callable.kind === "macro" ? UNKNOWN : standard()),
    applyType(base, typeArguments, standard) {
      const [signature] = typeArguments;
      const standIn = signature && base.is === "outside" && standInFor(base.name, resolver.family.prelude!);
      if (standIn) return resolver.types.apply(defined([standIn]), typeArguments);
      const first = base.is === "defined" ? base.definitions[0]! : undefined;
      if (first?.name === "function" && first.file.isOutside && signature) return signature;
      // `Box<>`
      const [parameter] = first?.hasMembers && !signature ? resolver.types.parametersOf(first) : [];
      if (parameter?.value && base.is === "defined" && !base.bound.has(parameter)) {
        return resolver.types.apply(base, [resolver.types.evaluate(parameter.value)]);
      }
      return first?.name && first.isCallable ? UNKNOWN : standard();
    },
  };
}
