// Whether a value converts implicitly to a type. Types from outside the project often leave that open.
import { type Definition, type Expression, Flag } from "../../native/facts/index.ts";
import { cached } from "../../resolve/memo.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import { type Defined, type Instance, type Outside, UNKNOWN, type Value } from "../../resolve/values.ts";
import { type Fit, MAYBE, NO, YES } from "../java/conversions.ts";
import { type Signature, declaredTypeOf, isLambda, parametersOf, signatureOf, typeParametersOf } from "./signatures.ts";
import {
  isDelegate,
  isNamedType,
  isNumber,
  isValueType,
  standardName,
  standardType,
  widens,
  withoutNullable,
} from "./standard.ts";

export { type Fit, MAYBE, NO, YES };

const MAX_DEPTH = 6;
const fitIf = (isSo: boolean): Fit => (isSo ? YES : NO);
const isVoid = (value: Value) => standardName(value) === "Void";
const isTuple = (value: Value) => value.is === "tuple" || (value.is === "instance" && !value.type.name);

export class Conversions {
  readonly #resolver: Resolver;

  constructor(resolver: Resolver) {
    this.#resolver = resolver;
  }

  /** The type arguments that two instances give to a type that both are. */
  #pairs(type: Definition, ours: Instance, theirs: Instance): [Value, Value][] {
    const { hierarchy, types } = this.#resolver;
    const parameters = types.parametersOf(type);
    const bound = parameters.length === 0 || ours.type === type ? ours.bound : hierarchy.bindingsOf(ours);
    return parameters.map((each) => [bound.get(each) ?? UNKNOWN, theirs.bound.get(each) ?? UNKNOWN]);
  }

  /** With `loosely`, what is unknown in both counts as the same. */
  areSame(a: Value, b: Value, loosely = false, depth = 0): boolean {
    if (depth > MAX_DEPTH || (a.is === "unknown" && b.is === "unknown")) return loosely;
    if (a.is === "outside" && b.is === "outside") return a.name === b.name;
    if (a.is === "typeParameter" && b.is === "typeParameter") return a.definition === b.definition;
    if (a.is !== "instance" || b.is !== "instance" || a.type !== b.type) return false;
    return this.#pairs(a.type, a, b).every(([ours, theirs]) => this.areSame(ours, theirs, loosely, depth + 1));
  }

  /** An argument's type. That of a name from outside is unknown, for it is some inherited field. */
  typeOf(argument: Expression): Value {
    const { evaluator } = this.#resolver;
    // `new()` has no type until its call has chosen a method.
    if (argument.kind === "new" && argument.name === "implied") return UNKNOWN;
    const isInherited = argument.kind === "name" && evaluator.denote(argument).is === "outside";
    return isInherited ? UNKNOWN : evaluator.evaluate(argument);
  }

  /** @param readsBody whether a lambda's result may be looked at, which takes the types of its parameters */
  fitOfArgument(argument: Expression, wanted: Value, readsBody: boolean): Fit {
    if (isLambda(argument)) return this.#fitOfLambda(argument.definition, wanted, readsBody);
    const value = this.typeOf(argument);
    const fit = this.fit(value, wanted);
    if (fit !== YES && argument.kind === "literal" && argument.name === "int") {
      // A constant converts to any number that holds it, and zero to any enum.
      const target = withoutNullable(wanted);
      if (isNumber(target)) return fitIf(standardName(target) !== "Char");
      if (target.is === "instance" && target.type.kind === "enum") return MAYBE;
    }
    return fit === YES ? fit : Math.max(fit, this.#fitByOperator(value, wanted));
  }

  fit(value: Value, wanted: Value, depth = 0): Fit {
    if (isVoid(value)) return NO;
    if (standardName(wanted) === "Object") return YES;
    if (value.is === "unknown" || wanted.is === "unknown" || depth > MAX_DEPTH) return MAYBE;
    if (value.is === "nothing")
      return wanted.is === "instance"
        ? fitIf(!isValueType(withoutNullable(wanted)) || standardName(wanted) === "Nullable")
        : MAYBE;
    if (standardName(wanted) === "Nullable")
      return this.fit(withoutNullable(value), withoutNullable(wanted), depth + 1);
    if (isTuple(value) && isTuple(wanted)) return MAYBE;
    switch (value.is) {
      case "typeParameter": {
        if (this.areSame(value, wanted)) return YES;
        const bound = this.#resolver.types.boundOf(value.definition);
        return bound.is === "unknown" ? NO : this.fit(bound, wanted, depth + 1);
      }
      case "intersection":
        return Math.max(...value.parts.map((part) => this.fit(part, wanted, depth + 1)));
      case "defined":
        return this.#fitOfMethods(value, wanted);
      case "outside":
        return this.#fitOfOutside(value, wanted);
      case "instance":
        return this.#fitOfInstance(value, wanted, depth);
      default:
        return value.is === "tuple" && wanted.is === "instance" && !wanted.type.file.isOutside ? NO : MAYBE;
    }
  }

  #fitOfOutside(value: Outside, wanted: Value): Fit {
    // `Level.Info` is taken to be a `Level` where one is wanted.
    if (wanted.is === "outside") return [value.name, value.name.split(".").at(-2)].includes(wanted.name) ? YES : MAYBE;
    if (!isNamedType(value)) return MAYBE;
    const isExtensible =
      wanted.is === "instance" && wanted.type.file.isOutside && !isValueType(wanted) && !isDelegate(wanted.type);
    return isExtensible && standardName(wanted) !== "String" && standardName(wanted) !== "__Array" ? MAYBE : NO;
  }

  #fitOfInstance(value: Instance, wanted: Value, depth: number): Fit {
    const { hierarchy } = this.#resolver;
    const { order, opaque } = hierarchy.ancestry(value.type);
    if (wanted.is === "outside") {
      const isIt = (parent: Value) => this.areSame(parent, wanted);
      if (order.some((each) => hierarchy.supertypesOf(each).some((parent) => isIt(parent.value)))) return YES;
      return opaque || order.some((each) => each.file.isOutside && each.name !== "Object") ? MAYBE : NO;
    }
    if (wanted.is !== "instance") return wanted.is === "typeParameter" ? NO : MAYBE;
    if (isNumber(value) && isNumber(wanted)) return fitIf(widens(value.type.name, wanted.type.name));
    if (
      /Span$/.test(standardName(wanted)) &&
      /^(?:__Array|String|Span)$/.test(standardName(value)) &&
      wanted.bound.size > 0
    )
      return MAYBE;
    if (!order.includes(wanted.type))
      return opaque?.is === "unknown" || (opaque && this.#fitOfOutside(opaque as Outside, wanted) !== NO) ? MAYBE : NO;
    // Which type parameters are variant is not kept, so those of interfaces and delegates may go either way.
    const mayVary = wanted.type.kind === "interface" || isDelegate(wanted.type) || wanted.type.name === "__Array";
    const fits = this.#pairs(wanted.type, value, wanted).map(([ours, theirs]) => {
      if (theirs.is === "unknown" && ours.is === "unknown") return YES;
      if (isValueType(ours) && theirs.is === "instance" && !isValueType(theirs)) return NO;
      const [forth, back] = [this.fit(ours, theirs, depth + 1), this.fit(theirs, ours, depth + 1)];
      if (!mayVary || isValueType(ours)) return Math.min(forth, back);
      return /^(?:IEnumerable|IObservable|IReadOnly\w+|__Array)$/.test(standardName(wanted))
        ? forth
        : Math.max(forth, Math.min(back, MAYBE));
    });
    return Math.min(YES, ...fits);
  }

  readonly #operatorsOf = cached((type: Definition) =>
    this.#resolver.declarations
      .partsOf(type)
      .flatMap(({ body }) => body!.definitions.filter(({ form }) => form === "implicit")),
  );

  #fitByOperator(value: Value, wanted: Value): Fit {
    const { inference, types } = this.#resolver;
    const fits = [value, wanted].flatMap((owner) =>
      owner.is === "instance"
        ? this.#operatorsOf(owner.type).map((operator) => {
            const from = types.substitute(
              declaredTypeOf(this.#resolver, operator.parameters[0] ?? operator),
              owner.bound,
            );
            return Math.min(
              this.fit(value, from),
              this.fit(types.substitute(inference.returnedBy(operator), owner.bound), wanted),
            );
          })
        : [],
    );
    return Math.max(NO, ...fits);
  }

  /** The methods of a group that a delegate could stand for. */
  methodsFor({ definitions, bound, receiver }: Defined, { parameters, result }: Signature): Definition[] {
    const resolver = this.#resolver;
    return definitions.filter((method) => {
      const own = method.isCallable
        ? parametersOf(method).slice(Number(method.parameters[0]?.form === "this" && receiver?.is !== "defined"))
        : undefined;
      if (own?.length !== parameters.length || isVoid(result) !== isVoid(resolver.inference.returnedBy(method)))
        return false;
      const takes = (each: Definition, at: number) =>
        this.fit(parameters[at]!, resolver.types.substitute(declaredTypeOf(resolver, each), bound)) !== NO;
      return typeParametersOf(resolver, method).length > 0 || own.every(takes);
    });
  }

  #fitOfMethods(group: Defined, wanted: Value): Fit {
    const signature = signatureOf(this.#resolver, wanted);
    if (!signature) return wanted.is === "outside" || standardName(wanted) === "Delegate" ? MAYBE : NO;
    return this.methodsFor(group, signature).length > 0 ? YES : group.definitions[0]!.file.isOutside ? MAYBE : NO;
  }

  /** What a lambda gives, as its delegate's result would be written. */
  resultOf(lambda: Definition): Value {
    const { value } = lambda;
    const given = value ? this.typeOf(value) : standardType(this.#resolver, "void");
    return lambda.is(Flag.async) ? standardType(this.#resolver, "Task", isVoid(given) ? [] : [given]) : given;
  }

  #fitOfLambda(lambda: Definition, wanted: Value, readsBody: boolean): Fit {
    const signature = signatureOf(this.#resolver, wanted);
    if (!signature) return wanted.is === "instance" && !/^(?:Delegate|Object)$/.test(standardName(wanted)) ? NO : MAYBE;
    const { parameters, result } = signature;
    const own = lambda.parameters;
    if (own.length !== parameters.length && !lambda.is(Flag.variadic)) return NO;
    if (own.some((each, at) => each.type && this.fit(parameters[at]!, declaredTypeOf(this.#resolver, each)) === NO))
      return NO;
    if (lambda.is(Flag.abstract) && (!lambda.value || lambda.value.kind === "literal")) return YES;
    if (isVoid(result)) return fitIf(!lambda.value || lambda.is(Flag.optional));
    if (!lambda.value && !lambda.is(Flag.async)) return NO;
    if (!readsBody) return MAYBE;
    const given = this.resultOf(lambda);
    // Other types than Task can be the result of an async lambda.
    if (lambda.is(Flag.async) && result.is === "instance" && !/^(?:Task|Object)$/.test(standardName(result)))
      return this.#resolver.members.find(result, "GetAwaiter", "call", lambda.file) ? MAYBE : NO;
    if (lambda.is(Flag.async)) return this.fit(given, result);
    // An expression that could not be a statement is not void, whatever its type.
    return result.is === "unknown" && !lambda.is(Flag.optional)
      ? YES
      : this.fitOfArgument(lambda.value!, result, false);
  }
}
