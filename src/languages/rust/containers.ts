// What operators take out of containers and wrappers, and what an empty container turns out to hold.
import type { Definition, Expression, SourceFile } from "../../native/facts/index.ts";
import { cached } from "../../resolve/memo.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import { UNKNOWN, type Value, definitionOf } from "../../resolve/values.ts";
import { MAX_DEREFERENCES, type Traits } from "./traits.ts";

export const isStandard = (value: Value, ...names: string[]) =>
  value.is === "instance" && value.type.file.isOutside && names.includes(value.type.name);

/** Whether a type is known down to its arguments. */
export function isComplete(value: Value, resolver: Resolver, depth = 0): boolean {
  if (value.is === "tuple") return depth > 2 || value.items.every((item) => isComplete(item, resolver, depth + 1));
  if (value.is !== "instance") return value.is !== "unknown" && value.is !== "nothing";
  const first = resolver.types.parametersOf(value.type)[0];
  return !first || depth > 2 || isComplete(value.bound.get(first) ?? UNKNOWN, resolver, depth + 1);
}

export class Containers {
  readonly #resolver: Resolver;
  readonly #traits: Traits;

  constructor(resolver: Resolver, traits: Traits) {
    this.#resolver = resolver;
    this.#traits = traits;
  }

  operate(operation: string, value: Value): Value {
    const traits = this.#traits;
    if (value.is === "outside") return value.holdsOthers ? UNKNOWN : value;
    switch (operation) {
      case "try":
        if (isStandard(value, "Poll")) {
          return this.#resolver.types.builtin("Poll", [this.operate("try", this.#held(value))]);
        }
        return isStandard(value, "Option", "Result") ? this.#held(value) : UNKNOWN;
      case "ready":
        return isStandard(value, "Poll") ? this.#held(value) : UNKNOWN;
      case "await":
        // An async function is taken to give its result at once.
        return this.#through(value, (each) => traits.associated(each, "Output")) ?? value;
      case "star":
        // References are left out, so a `*` may have only removed one.
        return isStandard(value, "Pointer", "Box", "Guard", "Pin", "Rc", "Arc") ? this.#held(value) : value;
      case "secondStar":
        return traits.associated(value, "Target") ?? (isStandard(value, "Pointer") ? this.#held(value) : value);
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

  fromIterator({ name }: Definition, iterator: Value, result: Value): Value {
    if (name !== "flatten" && name !== "collect") return result;
    const item = this.operate("element", iterator);
    if (name === "flatten") return this.#resolver.types.builtin("Iter", [this.operate("element", item)]);
    return this.#collected(result, item);
  }

  /** Fills the `_` of `Vec<_>` or `Result<Vec<_>, E>` with what is collected. */
  #collected(container: Value, item: Value): Value {
    if (container.is !== "instance" || !container.type.file.isOutside || isComplete(container, this.#resolver))
      return container;
    const { types } = this.#resolver;
    if (isStandard(container, "Result", "Option")) {
      return types.builtin(container.type.name, [this.#collected(this.#held(container), this.operate("try", item))]);
    }
    const isMap = isStandard(container, "HashMap") && item.is === "tuple";
    return types.builtin(container.type.name, isMap ? item.items : [item]);
  }

  /** A variable's type where its annotation has a `_`, or its first value does not say what it will hold. */
  completed(variable: Definition, declared: Value): Value {
    const { evaluator } = this.#resolver;
    const { value } = variable;
    if (isComplete(declared, this.#resolver)) return declared;
    if (!value || !variable.type) return this.#fromAssignment(variable) ?? this.#fromLaterUse(variable, declared);
    const isCollected = value.kind === "call" && value.operand.kind === "member" && value.operand.name === "collect";
    if (isCollected)
      return this.#collected(declared, this.operate("element", evaluator.evaluate(value.operand.operand)));
    const actual = evaluator.evaluate(value);
    return declared === UNKNOWN || definitionOf(actual) === definitionOf(declared) ? actual : declared;
  }

  /** `let mut best = None; … best = Some(item)` */
  #fromAssignment(variable: Definition): Value | undefined {
    const namesakes = variable.scope.named(variable.name);
    const next = namesakes[namesakes.indexOf(variable) + 1];
    const assigned = next?.kind === "assignment" && next.value && this.#resolver.evaluator.evaluate(next.value);
    return assigned && isComplete(assigned, this.#resolver) ? assigned : undefined;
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
