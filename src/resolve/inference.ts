// What a call gives, with type parameters worked out from its arguments, and what a lambda's parameters are given.
import type { Definition, Expression } from "../native/facts/index.ts";
import { Part } from "./part.ts";
import { variableAround } from "./reaching.ts";
import {
  type Bindings, type Defined, NOTHING, UNKNOWN, type Value,
  defined, instance, mapOptions, mayHoldProjectValues, optionsOf, outside, union,
} from "./values.ts"; // prettier-ignore

const MAX_UNIFY_DEPTH = 5;

const isLambda = (argument: Expression) => argument.kind === "definition" && argument.definition.isCallable;

/** Whether the expression, or one of its alternatives, is that lambda or object literal. */
const writes = (expression: Expression, definition: Definition): boolean =>
  expression.kind === "union"
    ? expression.arguments.some((each) => writes(each, definition))
    : expression.kind === "definition" && expression.definition === definition;

export class Inference extends Part {
  readonly #returned = this.valueMemo((callable: Definition) => {
    const { evaluator, types } = this.resolver;
    const standard = () => {
      const declared = types.declaredResultOf(callable);
      if (declared) return types.evaluate(declared);
      const expected = callable.type && this.#expectedResultOf(callable);
      if (expected && expected.is !== "unknown") return expected;
      // A body that returns nothing is often a stub for subclasses to fill.
      return callable.value ? evaluator.evaluate(callable.value) : UNKNOWN;
    };
    return this.resolver.rules.resultOf?.(callable, standard) ?? standard();
  });
  readonly #expected = this.valueMemo((definition: Definition) => this.#findExpected(definition));
  readonly #callsInProgress = new Set<Definition>();

  /** What a function gives, in terms of the type parameters around it. */
  returnedBy(callable: Definition): Value {
    return this.#returned.get(callable);
  }

  /** The value of calling `callee`. Without `call`, there are no arguments. */
  resultOf(callee: Value, call: Expression | undefined): Value {
    return mapOptions(callee, (option) => {
      if (option.is === "nothing") return option;
      if (option.is === "outside") return this.#resultFromOutside(option.name, option.holdsOthers, call);
      const callable = option.is === "defined" ? option : this.signatureOf(option, call?.kind === "new");
      if (!callable) return UNKNOWN;
      const standard = () => this.#resultOfDefined(callable, call);
      return this.resolver.rules.call?.(callable, call, standard) ?? standard();
    });
  }

  /** Outside code can give back one of our values only if it was handed one. */
  #resultFromOutside(name: string, holdsOthers: boolean, call: Expression | undefined): Value {
    const { evaluator } = this.resolver;
    const isHanded =
      holdsOthers || call?.arguments.some((each) => mayHoldProjectValues(evaluator.evaluate(each))) === true;
    if (call?.kind === "new") return outside(name, isHanded || call.arguments.length === 0);
    return isHanded ? UNKNOWN : outside(`${name}()`);
  }

  #resultOfDefined(callee: Defined, call: Expression | undefined): Value {
    const { declarations, overloads, types } = this.resolver;
    const type = callee.definitions.find((each) => !each.isCallable && each.kind !== "namespace");
    if (type && !(call?.kind === "call" && callee.definitions.some((each) => each.isCallable))) {
      const created = types.apply(callee, []);
      if (created.is !== "instance") return created;
      const constructor = call && types.parametersOf(created.type).length > 0 && overloads.constructorOf(created, call);
      const bound = constructor ? this.bindingsFor(constructor, call, types.parametersOf(created.type)) : created.bound;
      const enumeration = created.type.kind === "variant" ? declarations.containerOf(created.type) : undefined;
      return instance(enumeration ?? created.type, bound);
    }
    const results = overloads.choose(callee, call).map((callable) => {
      if (
        call?.kind === "new" &&
        callable.name &&
        callable.kind !== "constructor" &&
        !types.declaredResultOf(callable)
      ) {
        return instance(callable);
      }
      const result = this.returnedBy(callable);
      if (result.is === "unknown" || result.is === "outside") return result;
      const isGeneric = call && types.parametersOf(callable).length > 0;
      const bound = isGeneric
        ? this.bindingsFor(defined([callable], callee.bound, callee.receiver), call)
        : callee.bound;
      return types.substitute(result, bound, callee.receiver);
    });
    return results.length > 0 ? union(results) : UNKNOWN;
  }

  /**
   * The callee's bindings, and its own type parameters as the arguments show them.
   * @param before leave out this lambda and those after it, whose parameters wait on the answer
   */
  bindingsFor(callee: Defined, call: Expression, also: readonly Definition[] = [], before = Infinity): Bindings {
    const { evaluator, overloads, types } = this.resolver;
    const callable = callee.definitions[0]!;
    const wanted = [...types.parametersOf(callable), ...also].filter((each) => !callee.bound.has(each));
    if (wanted.length === 0) return callee.bound;
    const found = new Map<Definition, Value>();
    const args = this.resolver.rules.argumentsFor?.(callable, call) ?? call.arguments;
    for (const lambdas of [false, true]) {
      args.forEach((argument, index) => {
        if (found.size === wanted.length || isLambda(argument) !== lambdas || (lambdas && index >= before)) return;
        const parameter = overloads.parameterType(callee, index);
        if (parameter.is !== "unknown") this.unify(parameter, evaluator.evaluate(argument), wanted, found);
      });
    }
    if (found.size < wanted.length && before !== Infinity) {
      const result = also.length > 0 ? types.selfOf(also[0]!.scope.owner!) : this.returnedBy(callable);
      this.unify(result, this.#expectedOfCall(call), wanted, found);
    }
    for (const parameter of wanted) {
      if (found.has(parameter)) continue;
      const fallback = parameter.value ? types.evaluate(parameter.value) : types.boundOf(parameter);
      found.set(parameter, types.substitute(types.substitute(fallback, found), callee.bound));
    }
    return new Map([...callee.bound, ...found]);
  }

  /** The declared type of the variable that a call sets, or of the result that it gives. */
  #expectedOfCall(call: Expression): Value {
    const { types } = this.resolver;
    const variable = variableAround(call.scope, call.start);
    const around = call.scope.enclosing;
    const isResult = around?.isCallable && around.value === call;
    const declared =
      variable?.value === call ? types.declaredTypeOf(variable) : isResult && types.declaredResultOf(around);
    return declared ? types.evaluate(declared) : UNKNOWN;
  }

  /** Adds to `found` what the `wanted` type parameters must be for `actual` to fit `pattern`. */
  unify(pattern: Value, actual: Value, wanted: readonly Definition[], found: Map<Definition, Value>, depth = 0): void {
    if (actual.is === "unknown" || actual.is === "nothing" || depth > MAX_UNIFY_DEPTH) return;
    const { hierarchy, types } = this.resolver;
    const inner = (part: Value, against: Value) => this.unify(part, against, wanted, found, depth + 1);
    if (pattern.is === "typeParameter") {
      if (!wanted.includes(pattern.definition) || found.has(pattern.definition)) return;
      found.set(pattern.definition, actual);
      // In `F: Fn(T) -> U`, F also tells U.
      if (found.size < wanted.length) inner(types.boundOf(pattern.definition), actual);
    } else if (pattern.is === "union" || pattern.is === "intersection") {
      const before = found.size;
      for (const part of pattern.parts) if (part.is !== "typeParameter") inner(part, actual);
      if (found.size === before) for (const part of pattern.parts) if (part.is === "typeParameter") inner(part, actual);
    } else if (actual.is === "union" || actual.is === "intersection") {
      for (const part of actual.parts) inner(pattern, part);
    } else if (pattern.is === "tuple") {
      if (actual.is === "tuple") pattern.items.forEach((item, index) => inner(item, actual.items[index] ?? UNKNOWN));
    } else if (actual.is === "defined") {
      const signature = this.signatureOf(pattern);
      if (signature) inner(this.#resultOfSignature(signature), this.#resultOfSignature(actual));
    } else if (pattern.is === "instance" && pattern.bound.size > 0) {
      const known = actual.is === "tuple" ? types.ofTuple(actual) : actual;
      if (known.is !== "instance") return;
      // Working out a type's lineage comes here for its extensions, and must not need that lineage.
      const isDirect = [...pattern.bound.keys()].every((parameter) => known.bound.has(parameter));
      const bound = isDirect ? known.bound : hierarchy.bindingsOf(known);
      for (const [parameter, argument] of pattern.bound) inner(argument, bound.get(parameter) ?? UNKNOWN);
    }
  }

  #resultOfSignature({ definitions, bound, receiver }: Defined): Value {
    const { types } = this.resolver;
    const callable = definitions[0]!;
    // A field that serves as its own accessor.
    if (callable.isVariable) return this.resolver.variables.read(defined([callable], bound, receiver));
    return callable.isCallable
      ? types.substitute(this.returnedBy(callable), bound, receiver)
      : types.apply(defined(definitions), []);
  }

  /** The function that calling a value of this type runs. */
  signatureOf(type: Value, isConstruction = false): Defined | undefined {
    const { members, rules, types } = this.resolver;
    if (type.is === "defined") return type.definitions[0]!.isCallable || isConstruction ? type : undefined;
    if (type.is === "union" || type.is === "intersection") {
      return type.parts.map((part) => this.signatureOf(part, isConstruction)).find(Boolean);
    }
    if (type.is === "typeParameter" && !this.#callsInProgress.has(type.definition)) {
      this.#callsInProgress.add(type.definition);
      const signature = this.signatureOf(types.boundOf(type.definition), isConstruction);
      this.#callsInProgress.delete(type.definition);
      return signature;
    }
    if (type.is !== "instance") return undefined;
    const operator = isConstruction ? "new" : rules.callOperator;
    const member = (operator && members.find(type, operator, "call", type.type.file)) || rules.functionalMember?.(type);
    return member?.is === "defined" && member.definitions[0]!.isCallable ? member : undefined;
  }

  /** For a call such as `isFoo(x)` in a condition, the type that the callee declares it to show. */
  predicateOf(call: Expression): Value {
    const { evaluator, types } = this.resolver;
    const callee = this.signatureOf(evaluator.evaluate(call.operand));
    const declared = callee && types.declaredResultOf(callee.definitions[0]!);
    return declared?.kind === "cast" && declared.name === "predicate"
      ? types.substitute(types.evaluate(declared.operand), callee!.bound)
      : UNKNOWN;
  }

  /** The type that a parameter has in the signature that its function is expected to fit. */
  parameterFromContext(parameter: Definition): Value {
    const callable = parameter.scope.owner;
    const signature = callable && this.signatureOf(this.expectedOf(callable));
    return signature
      ? this.resolver.overloads.parameterType(signature, callable.parameters.indexOf(parameter))
      : UNKNOWN;
  }

  #expectedResultOf(callable: Definition): Value {
    const signature = this.signatureOf(this.expectedOf(callable));
    return signature && signature.definitions[0] !== callable ? this.#resultOfSignature(signature) : UNKNOWN;
  }

  /** The type that its surroundings expect a lambda or an object literal to have. */
  expectedOf(definition: Definition): Value {
    return this.#expected.get(definition);
  }

  #findExpected(definition: Definition): Value {
    const { declarations, members, types, variables } = this.resolver;
    const declared = types.declaredTypeOf(definition);
    if (declared) return types.evaluate(declared);
    if (definition.context) return this.#expectedAsArgument(definition, definition.context);
    const { parent, name, file } = definition;
    const memberOf = (type: Value) => {
      const member = optionsOf(type).flatMap((option) => members.find(option, name, "value", file) ?? []);
      return member.length > 0 ? variables.read(union(member)) : UNKNOWN;
    };
    if (definition.hasOwner && !declarations.ownerOf(definition))
      return memberOf(this.resolver.evaluator.evaluate(definition.owner!));
    if (parent?.kind === "object" && name) return memberOf(this.expectedOf(parent));

    const returned = parent?.isCallable ? parent.value : undefined;
    if (!returned || !writes(returned, definition)) return UNKNOWN;
    return types.declaredResultOf(parent!) ? this.returnedBy(parent!) : this.#expectedResultOf(parent!);
  }

  #expectedAsArgument(definition: Definition, call: Expression): Value {
    const { evaluator, overloads, rules, types } = this.resolver;
    const expected = mapOptions(evaluator.evaluate(call.operand), (option) => {
      const created =
        option.is === "defined" && !option.definitions.some((each) => each.isCallable) && types.apply(option, []);
      const isCreation = created && created.is === "instance";
      const callee = isCreation
        ? overloads.constructorOf(created, call)
        : this.signatureOf(option, call.kind === "new");
      const callable = callee && overloads.choose(callee, call)[0];
      if (!callable) return NOTHING;
      const args = rules.argumentsFor?.(callable, call) ?? call.arguments;
      const index = args.findIndex((each) => writes(each, definition));
      const chosen = defined([callable], callee.bound, callee.receiver);
      let type = overloads.parameterType(chosen, index);
      if (type.is === "unknown") return NOTHING;
      if (type.is === "typeParameter") type = types.substitute(types.boundOf(type.definition), callee.bound);
      // An object literal would have to be evaluated to learn what is expected of it.
      if (!definition.isCallable) return type;
      return types.substitute(
        type,
        this.bindingsFor(chosen, call, isCreation ? types.parametersOf(created.type) : [], index),
      );
    });
    return expected === NOTHING ? UNKNOWN : expected;
  }
}
