// The values of the expressions that Rust has its own way with: patterns, operators, literals of structs, macros.
import { type Definition, type Expression, Flag, type SourceFile } from "../../native/facts/index.ts";
import { cached } from "../../resolve/memo.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import {
  type Defined,
  NOTHING,
  UNKNOWN,
  type Value,
  defined,
  definitionOf,
  instance,
  mapOptions,
  optionsOf,
} from "../../resolve/values.ts";
import { moduleAround, moduleValue } from "./modules.ts";
import { BINDING, type Traits, takesSelf } from "./traits.ts";

const DIVERGING_MACROS = new Set(["panic", "unreachable", "unimplemented", "todo", "bail"]);
const MAX_BRANCHES = 6;
const MAX_DEREFERENCES = 8;

const isConstructor = ({ kind }: Definition) => kind === "struct" || kind === "variant";
/** A variant's enum, or the struct itself. */
const typeBuiltBy = (constructor: Definition) => (constructor.kind === "variant" ? constructor.parent! : constructor);
const firstArgumentOf = (value: Value) => (value.is === "instance" ? [...value.bound.values()][0] : undefined);
const isStandard = (value: Value, ...names: string[]) =>
  value.is === "instance" && value.type.file.isOutside && names.includes(value.type.name);

/** Whether a type is known down to its arguments. */
export function isComplete(value: Value, resolver: Resolver, depth = 0): boolean {
  if (value.is === "tuple") return depth > 2 || value.items.every((item) => item.is !== "unknown");
  if (value.is !== "instance") return value.is !== "unknown" && value.is !== "nothing";
  const first = resolver.types.parametersOf(value.type)[0];
  return !first || depth > 2 || isComplete(value.bound.get(first) ?? UNKNOWN, resolver, depth + 1);
}

export class Expressions {
  readonly #resolver: Resolver;
  readonly #traits: Traits;

  constructor(resolver: Resolver, traits: Traits) {
    this.#resolver = resolver;
    this.#traits = traits;
  }

  evaluate(expression: Expression, standard: () => Value): Value {
    const { evaluator, types } = this.#resolver;
    switch (expression.kind) {
      case "name":
      case "member":
        // Only the qualifiers in an import are evaluated, and those are modules or types.
        if (expression.is(Flag.imported) && expression.kind === "name") return evaluator.denoteAs(expression, "type");
        return expression.is(Flag.type | Flag.called) ? standard() : mapOptions(standard(), unitValue);
      case "self":
        return expression.is(Flag.type) ? moduleValue(moduleAround(expression.scope)) : this.#self(expression);
      case "tuple":
        if (expression.name !== BINDING) return standard();
        return {
          is: "tuple",
          type: BINDING + expression.detail,
          items: expression.arguments.map((each) => types.evaluate(each)),
        };
      case "union":
        return this.#branches(expression.arguments);
      case "new":
        return this.#structLiteral(expression);
      case "call":
        if (expression.name === "macro") return this.#macro(expression);
        return expression.operand.name === "Self" ? types.selfAt(expression.scope) : standard();
      case "unwrap":
        return this.#unwrap(expression);
      default:
        return standard();
    }
  }

  /** `self: Pin<&mut Self>` has a type of its own. */
  #self({ scope }: Expression): Value {
    const { types } = this.#resolver;
    const declared = types.selfGiverAt(scope)?.body!.named("self")[0]?.type;
    return declared ? types.evaluate(declared) : types.selfAt(scope);
  }

  /** All branches are of one type, so the best known one speaks for them. */
  #branches(branches: readonly Expression[]): Value {
    let best = NOTHING;
    for (const branch of branches.slice(0, MAX_BRANCHES)) {
      const value = this.#resolver.evaluator.evaluate(branch);
      if (isComplete(value, this.#resolver)) return value;
      if (best === NOTHING || (best === UNKNOWN && value !== NOTHING)) best = value;
    }
    return best;
  }

  #macro({ operand, arguments: [first] }: Expression): Value {
    const { evaluator, types } = this.#resolver;
    if (DIVERGING_MACROS.has(operand.name)) return NOTHING;
    if (operand.name === "format") return types.builtin("String");
    if (operand.name === "vec") return types.builtin("Vec", [first ? evaluator.evaluate(first) : UNKNOWN]);
    const isTry = operand.name === "try" || definitionOf(evaluator.denote(operand))?.form === "try";
    if (!first || !(isTry || ["ready", "pin", "dbg"].includes(operand.name))) return UNKNOWN;
    const value = evaluator.evaluate(first);
    if (operand.name === "ready") return isStandard(value, "Poll") ? (firstArgumentOf(value) ?? UNKNOWN) : UNKNOWN;
    return isTry ? this.#operate("try", value) : value;
  }

  #structLiteral(literal: Expression): Value {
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

  #unwrap(expression: Expression): Value {
    const { name, operand, arguments: keys } = expression;
    const value = this.#resolver.evaluator.evaluate(operand);
    if (name === "whole") return value;
    // In `**self` the first star only takes the reference away.
    if (name === "star" && operand.name === "star" && !isStandard(value, "Slice", "str"))
      return this.#traits.associated(value, "Target") ?? value;
    if (name === "variant") return this.#matched(value, keys[0]!);
    return mapOptions(value, (option) =>
      name === "item" ? this.#item(option, Number(keys[0]!.detail)) : this.#operate(name, option),
    );
  }

  /** A value seen as the struct or variant that a pattern names. */
  #matched(value: Value, path: Expression): Value {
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

  #item(value: Value, position: number): Value {
    if (value.is === "tuple") return value.items[position] ?? UNKNOWN;
    if (value.is === "outside") return value.holdsOthers ? UNKNOWN : value;
    const { types } = this.#resolver;
    const declared = value.is === "instance" ? value.type.parameters[position]?.type : undefined;
    return declared && value.is === "instance" ? types.substitute(types.evaluate(declared), value.bound) : UNKNOWN;
  }

  #operate(operation: string, value: Value): Value {
    const traits = this.#traits;
    if (value.is === "outside") return value.holdsOthers ? UNKNOWN : value;
    switch (operation) {
      case "try":
        if (isStandard(value, "Poll") && value.is === "instance") {
          return this.#resolver.types.builtin("Poll", [this.#operate("try", firstArgumentOf(value) ?? UNKNOWN)]);
        }
        return isStandard(value, "Option", "Result") ? this.#held(value) : UNKNOWN;
      case "await":
        // An async function is taken to give its result at once.
        return this.#through(value, (each) => traits.associated(each, "Output")) ?? value;
      case "star":
        // References are left out, so there is no telling `*a_box` from `*a_reference_to_a_box`; members are found on both.
        return isStandard(value, "Pointer", "Box", "Guard", "Pin", "Rc", "Arc") ? this.#held(value) : value;
      case "element":
        return this.#through(value, (each) => traits.associated(each, "Item")) ?? UNKNOWN;
      case "subscript":
        return this.#through(value, (each) => traits.associated(each, "Output", "Index")) ?? UNKNOWN;
      case "slice":
        return this.#through(value, (each) => (isStandard(each, "Slice", "str") ? each : undefined)) ?? UNKNOWN;
      case "arithmetic":
        return this.#resultOfOperator(value);
      default:
        return UNKNOWN;
    }
  }

  /** An operator gives its left operand's type, unless one of the type's impls says otherwise. */
  #resultOfOperator(value: Value): Value {
    if (value.is !== "instance") return UNKNOWN;
    const { declarations, types } = this.#resolver;
    if (value.type.file.isOutside) return value.type.name === "Number" ? UNKNOWN : value;
    const outputs = declarations.extensionsOf(value.type).flatMap((block) => block.body!.named("Output"));
    return outputs.every(({ type }) => type && definitionOf(types.evaluate(type)) === value.type) ? value : UNKNOWN;
  }

  #held(value: Value): Value {
    if (value.is !== "instance") return UNKNOWN;
    return value.bound.get(this.#resolver.types.parametersOf(value.type)[0]!) ?? UNKNOWN;
  }

  /** The first answer for a value or for what it dereferences to. */
  #through(start: Value, ask: (value: Value) => Value | undefined): Value | undefined {
    let value: Value | undefined = start;
    for (let steps = 0; value && steps < MAX_DEREFERENCES; steps++, value = this.#traits.associated(value, "Target")) {
      const answer = ask(value);
      if (answer) return answer;
    }
    return undefined;
  }

  /** The function that a `Box<dyn Fn(A) -> B>` holds. */
  functionIn(value: Value): Value | undefined {
    const isFunction = (each: Value) => each.is === "defined";
    return this.#through(value, (each) =>
      each.is === "intersection" ? each.parts.find(isFunction) : [each].find(isFunction),
    );
  }

  call(callee: Defined, call: Expression | undefined, standard: () => Value): Value {
    const { evaluator, inference, types } = this.#resolver;
    const target = callee.definitions[0]!;
    if (!call) return standard();
    if (isConstructor(target)) {
      const type = typeBuiltBy(target);
      return instance(type, inference.bindingsFor(callee, call, types.parametersOf(type)));
    }
    const { receiver } = callee;
    const block = target.parent;
    if (!receiver || !block || target.kind !== "method") return standard();
    const first = call.arguments[0];
    // `Rc::clone(&a)` is `a.clone()`.
    if (target.name === "clone" && first) return evaluator.evaluate(first);
    const result = inference.returnedBy(target);
    if (block.kind === "trait" && result.is === "instance" && result.isSelf) {
      return target.name === "default" &&
        receiver.is === "instance" &&
        receiver.type.kind === "trait" &&
        !receiver.isSelf
        ? UNKNOWN
        : receiver;
    }
    if (target.file.isOutside && block.name === "Iterator") return this.#fromIterator(target, receiver, standard());
    if (takesSelf(target) || receiver.is !== "instance" || receiver.bound.size > 0) return standard();
    // In `Stack::new(item)` the arguments also tell the parameters of the impl.
    const open = types.parametersOf(block);
    if (open.length === 0) return standard();
    const chosen = this.#resolver.overloads.choose(callee, call)[0] ?? target;
    const bound = inference.bindingsFor(defined([chosen]), call, types.parametersOf(chosen.parent!));
    return types.substitute(inference.returnedBy(chosen), bound);
  }

  #fromIterator({ name }: Definition, iterator: Value, result: Value): Value {
    if (name !== "flatten" && name !== "collect") return result;
    const item = this.#operate("element", iterator);
    if (name === "flatten") return this.#resolver.types.builtin("Iter", [this.#operate("element", item)]);
    return this.collected(result, item);
  }

  /** Fills the `_` of `Vec<_>` or `Result<Vec<_>, E>` with what is collected. */
  collected(container: Value, item: Value): Value {
    if (container.is !== "instance" || !container.type.file.isOutside || isComplete(container, this.#resolver))
      return container;
    const { types } = this.#resolver;
    if (isStandard(container, "Result", "Option")) {
      return types.builtin(container.type.name, [this.collected(this.#held(container), this.#operate("try", item))]);
    }
    const isMap = isStandard(container, "HashMap") && item.is === "tuple";
    return types.builtin(container.type.name, isMap ? item.items : [item]);
  }

  /** A variable's type where its annotation has a `_`, or its first value does not say what it will hold. */
  completed(variable: Definition, declared: Value): Value {
    const { evaluator } = this.#resolver;
    const { value } = variable;
    if (!value || isComplete(declared, this.#resolver)) return declared;
    if (!variable.type) return this.#fromLaterUse(variable, declared);
    const isCollected = value.kind === "call" && value.operand.kind === "member" && value.operand.name === "collect";
    if (isCollected)
      return this.collected(declared, this.#operate("element", evaluator.evaluate(value.operand.operand)));
    const actual = evaluator.evaluate(value);
    return declared === UNKNOWN || definitionOf(actual) === definitionOf(declared) ? actual : declared;
  }

  /** `let mut all = Vec::new(); all.push(item)` */
  #fromLaterUse(variable: Definition, empty: Value): Value {
    const { evaluator, types } = this.#resolver;
    if (empty.is !== "instance" || !isStandard(empty, "Vec", "VecDeque", "HashSet", "HashMap")) return empty;
    const filling = this.#fillingsIn(variable.file)
      .get(variable.name)
      ?.find(
        ({ operand, start }) =>
          start > variable.start &&
          start < variable.scope.end &&
          definitionOf(evaluator.denote(operand.operand)) === variable,
      );
    const items = filling?.arguments.slice(-types.parametersOf(empty.type).length);
    return items
      ? types.builtin(
          empty.type.name,
          items.map((each) => evaluator.evaluate(each)),
        )
      : empty;
  }

  readonly #fillingsIn = cached((file: SourceFile) => {
    const byVariable = new Map<string, Expression[]>();
    for (const call of file.expressions(["call"])) {
      const { kind, name, operand } = call.operand;
      if (kind !== "member" || !/^(push|push_back|insert)$/.test(name) || operand.kind !== "name") continue;
      const calls = byVariable.get(operand.name);
      if (calls) calls.push(call);
      else byVariable.set(operand.name, [call]);
    }
    return byVariable;
  });
}

const keyOf = (field: Expression) => (field.kind === "typeOf" ? field.arguments[0]! : field);

/** The name of a struct that has no fields is its one value. */
function unitValue(value: Value): Value {
  const type = value.is === "defined" ? value.definitions[0]! : undefined;
  return type?.kind === "struct" && type.parameters.length === 0 ? instance(type) : value;
}
