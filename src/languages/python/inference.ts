// The values of Python's expressions, variables and calls, where they differ from the resolver's defaults.
import { type Definition, type Expression, Flag } from "../../native/facts/index.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import {
  type Defined, UNKNOWN, type Value, definitionOf, instance, mapOptions, optionsOf, union,
} from "../../resolve/values.ts"; // prettier-ignore
import { asTuple, classOf, readField } from "./classes.ts";
import { isReceiverVariable, standardName } from "./typing.ts";

const SPECIAL_FORMS = new Set(["Union", "Literal", "_First", "Callable", "tuple"]);
/** The facts keep no more of a literal than this. */
const MAX_ITEMS = 12;

function selfType({ types }: Resolver, { scope }: Expression): Value {
  const type = definitionOf(types.selfAt(scope));
  return type ? types.selfOf(type) : UNKNOWN;
}

function dictionaryOf({ evaluator, types }: Resolver, literal: Expression): Value {
  const isKnown = literal.arguments.length > 0 && literal.arguments.length < MAX_ITEMS;
  const pairs = isKnown ? literal.arguments.map((pair) => evaluator.evaluate(pair)) : [UNKNOWN];
  const column = (index: number) => union(pairs.map((pair) => (pair.is === "tuple" ? pair.items[index]! : UNKNOWN)));
  return types.builtin("dict", [column(0), column(1)]);
}

/** What a subscript or one target of an unpacking gives. */
function picked(resolver: Resolver, expression: Expression): Value {
  const base = resolver.evaluator.evaluate(expression.operand);
  // `Maybe = Optional[Part]` is written as a value.
  if (base.is === "defined" && expression.name === "index" && SPECIAL_FORMS.has(standardName(base) ?? ""))
    return resolver.types.evaluate(expression);
  return mapOptions(base, (option) => resolver.unwrapper.unwrap(asTuple(resolver, option), expression));
}

export function evaluate(resolver: Resolver, expression: Expression, standard: () => Value): Value {
  const { kind, name } = expression;
  if (kind === "literal" && name === "dict") return dictionaryOf(resolver, expression);
  // A string that could not be read as a type.
  if (kind === "literal" && name === "str" && expression.is(Flag.type)) return UNKNOWN;
  if (kind === "call" && expression.operand.name === "__new__") return allocated(resolver, expression);
  if (kind === "unwrap" && (name === "index" || name === "item")) return picked(resolver, expression);
  const value = standard();
  if (value.is !== "defined" || !expression.is(Flag.type)) return value;
  const isVariable = value.definitions[0]!.kind === "typeParameter";
  const isSelf = isVariable ? isReceiverVariable(expression) : standardName(value) === "Self";
  return isSelf ? selfType(resolver, expression) : value;
}

/** A local variable has the type of what was assigned, where that is more specific than its annotation. */
function narrowedByValue(resolver: Resolver, variable: Definition, declared: Value): Value {
  const assigned = resolver.evaluator.evaluate(variable.value!);
  if (assigned.is !== "instance" || assigned.type.file.isOutside) return declared;
  const isWider = (option: Value) =>
    option.is === "instance" && (resolver.hierarchy.distance(assigned.type, option.type) ?? 0) > 0;
  return optionsOf(declared).some(isWider) ? assigned : declared;
}

export function read(resolver: Resolver, definition: Definition, standard: () => Value): Value {
  const { evaluator, types } = resolver;
  const { kind, type, value: written } = definition;
  // `first, *middle, last = items`
  if (kind !== "parameter" && definition.is(Flag.variadic) && written?.kind === "unwrap")
    return resolver.unwrapper.apply(evaluator.evaluate(written.operand), "element", definition.file);
  let value = standard();
  if (definition.is(Flag.receiver)) {
    // `self: T` says only that the result is of the same class.
    const isVariable = value.is === "typeParameter" || standardName(value) === "type";
    if (isVariable) value = types.selfAt(definition.scope);
    return value.is === "defined" ? classOf(types.selfOf(value.definitions[0]!)) : value;
  }
  // `except (A, B) as error`
  if (value.is === "tuple" && definition.form === "caught")
    return union(value.items.map((each) => types.apply(each, [])));
  if (kind === "parameter" || kind === "property") return value;
  // A bare `Final` leaves the type to the value.
  if (value.is === "unknown" && written && type?.name === "Final") value = evaluator.evaluate(written);
  if (definition.is(Flag.local))
    return written && (type || kind === "assignment") ? narrowedByValue(resolver, definition, value) : value;
  return !definition.hasOwner && definition.scope.owner?.hasMembers ? readField(resolver, definition, value) : value;
}

/** What calling a function gives, once `async`, `@contextmanager` and a property's setter are taken into account. */
export function resultOf(resolver: Resolver, callable: Definition, standard: () => Value): Value {
  const { inference, types, unwrapper } = resolver;
  if (callable.form === "accessor") {
    const getter = callable.scope.named(callable.name).find((each) => each.isCallable && each.form !== "accessor");
    return getter ? inference.returnedBy(getter) : UNKNOWN;
  }
  const result = standard();
  if (callable.form === "context")
    return types.builtin("ContextManager", [unwrapper.apply(result, "element", callable.file)]);
  if (!callable.is(Flag.async)) return result;
  const isGenerator = optionsOf(result).some((option) => /^(Iterator|Generator)$/.test(standardName(option) ?? ""));
  return isGenerator ? result : types.builtin("Awaitable", [result]);
}

export function call(resolver: Resolver, callee: Defined, site: Expression | undefined, standard: () => Value): Value {
  const { evaluator, types } = resolver;
  const [first, second] = site?.arguments ?? [];
  const name = standardName(callee);
  if (name === "cast" && first) return types.evaluate(first);
  if (name === "NewType" && second) return evaluator.evaluate(second);
  if (name === "type" && first) return second ? UNKNOWN : classOf(evaluator.evaluate(first));
  return instanceBehind(callee) ?? standard();
}

/** `cls` and `type(self)` stand for the class that the method is called on, which may be a subclass. */
function instanceBehind({ definitions, receiver }: Defined): Value | undefined {
  return receiver?.is === "instance" && receiver.type === definitions[0] ? receiver : undefined;
}

/** `cls.__new__(cls)` and `object.__new__(cls)` make an instance of their argument. */
function allocated({ evaluator }: Resolver, site: Expression): Value {
  const [type] = site.arguments;
  return mapOptions(type ? evaluator.evaluate(type) : UNKNOWN, (option) => {
    if (option.is !== "defined" || option.definitions[0]!.kind !== "class") return UNKNOWN;
    return instanceBehind(option) ?? instance(option.definitions[0]!);
  });
}
