// The values of the expressions that Rust has its own way with.
import { type Definition, type Expression, Flag } from "../../native/facts/index.ts";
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
} from "../../resolve/values.ts";
import { type Containers, isComplete } from "./containers.ts";
import { moduleAround, moduleValue } from "./modules.ts";
import { type Structs, typeBuiltBy } from "./structs.ts";
import { BINDING, takesSelf } from "./traits.ts";

const DIVERGING_MACROS = new Set(["panic", "unreachable", "unimplemented", "todo", "bail"]);
const MAX_BRANCHES = 6;

const isConstructor = ({ kind }: Definition) => kind === "struct" || kind === "variant";
export class Expressions {
  readonly #resolver: Resolver;
  readonly #containers: Containers;
  readonly #structs: Structs;

  constructor(resolver: Resolver, containers: Containers, structs: Structs) {
    this.#resolver = resolver;
    this.#containers = containers;
    this.#structs = structs;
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
        return this.#structs.literal(expression);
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
    if (operand.name === "ready") return this.#containers.operate("ready", value);
    return isTry ? this.#containers.operate("try", value) : value;
  }

  #unwrap(expression: Expression): Value {
    const { name, operand, arguments: keys } = expression;
    const value = this.#resolver.evaluator.evaluate(operand);
    if (name === "whole") return value;
    // In `**self` the first star only takes the reference away.
    if (name === "star" && operand.name === "star") return this.#containers.operate("secondStar", value);
    if (name === "variant") return this.#structs.matched(value, keys[0]!);
    return mapOptions(value, (option) =>
      name === "item" ? this.#structs.item(option, Number(keys[0]!.detail)) : this.#containers.operate(name, option),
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
      return receiver;
    }
    if (target.file.isOutside && block.name === "Iterator")
      return this.#containers.fromIterator(target, receiver, standard());
    if (takesSelf(target) || receiver.is !== "instance" || receiver.bound.size > 0) return standard();
    // In `Stack::new(item)` the arguments also tell the parameters of the impl.
    const open = types.parametersOf(block);
    if (open.length === 0) return standard();
    const chosen = this.#resolver.overloads.choose(callee, call)[0] ?? target;
    const bound = inference.bindingsFor(defined([chosen]), call, types.parametersOf(chosen.parent!));
    return types.substitute(inference.returnedBy(chosen), bound);
  }
}

/** The name of a struct that has no fields is its one value. */
function unitValue(value: Value): Value {
  const type = value.is === "defined" ? value.definitions[0]! : undefined;
  return type?.kind === "struct" && type.parameters.length === 0 ? instance(type) : value;
}
