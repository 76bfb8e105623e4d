// The value of an expression.
import { type Expression, Flag, type SourceFile } from "../native/facts/index.ts";
import { isPath, useOf } from "./names.ts";
import { Part } from "./part.ts";
import type { Use } from "./rules.ts";
import {
  NOTHING, UNKNOWN, type Value, defined, definitionOf, intersection, mapOptions, optionsOf, union,
} from "./values.ts"; // prettier-ignore

export class Evaluator extends Part {
  readonly #denoted = this.valueMemo((path: Expression) => this.denoteAs(path, useOf(path)));
  readonly #evaluated = this.valueMemo((expression: Expression) => this.#evaluateByRules(expression));

  /**
   * For a pass over many files, between questions. Few of a file's expressions are needed again once it is done, and
   * letting them go halves the garbage collector's work.
   */
  release(file: SourceFile): void {
    this.#denoted.forget(file);
    this.#evaluated.forget(file);
    file.releaseExpressions();
  }

  /** What an expression refers to. For a variable that is the variable, where `evaluate` gives its value. */
  denote(expression: Expression): Value {
    if (isPath(expression)) return this.#denoted.get(expression);
    if (expression.kind === "definition") return defined([expression.definition]);
    return expression.kind === "narrowed" ? this.denote(expression.operand) : this.evaluate(expression);
  }

  /** An import names a type to one use and a value to another. */
  denoteAs(path: Expression, use: Use): Value {
    const { names, rules } = this.resolver;
    if (path.kind === "name") return names.lookup(path, use);
    if (path.kind === "import") return rules.module(path);
    return rules.lookupMember ? rules.lookupMember(path, use, () => this.#member(path, use)) : this.#member(path, use);
  }

  #member({ operand, name, file }: Expression, use: Use): Value {
    if (operand.kind === "super") return this.#memberOfSuper(operand, name, use);
    return this.resolver.members.of(this.evaluate(operand), name, use, file);
  }

  evaluate(expression: Expression): Value {
    const { kind } = expression;
    if (kind === "unknown") return UNKNOWN;
    // What a name refers to is memoised already, and so is what a variable holds.
    const isCheap = kind === "name" || kind === "member" || kind === "self";
    return isCheap ? this.#evaluateByRules(expression) : this.#evaluated.get(expression);
  }

  #evaluateByRules(expression: Expression): Value {
    const { rules } = this.resolver;
    return rules.evaluate ? rules.evaluate(expression, () => this.#evaluate(expression)) : this.#evaluate(expression);
  }

  #evaluate(expression: Expression): Value {
    const { inference, types, unwrapper, variables } = this.resolver;
    switch (expression.kind) {
      case "name":
      case "member":
      case "import":
      case "definition":
        return variables.read(this.denote(expression), expression);
      case "call":
      case "new":
        return inference.resultOf(this.evaluate(expression.operand), expression);
      case "self":
        return this.#self(expression);
      case "super":
        return this.#superclass(expression);
      case "unwrap":
        return unwrapper.unwrap(this.evaluate(expression.operand), expression);
      case "literal":
        return expression.name ? types.builtin(expression.name, this.#arguments(expression)) : NOTHING;
      case "tuple":
        return { is: "tuple", type: expression.name, items: this.#arguments(expression) };
      case "cast":
      case "supertype":
        return types.evaluate(expression.operand);
      case "generic":
        return this.#specialized(expression);
      case "union":
        return union(this.#arguments(expression));
      case "intersection":
        return intersection(this.#arguments(expression));
      case "narrowed":
        return this.#narrowed(this.evaluate(expression.operand), expression.arguments[0]!);
      case "typeOf":
      case "annotated":
        return this.evaluate(expression.operand);
      default:
        return UNKNOWN;
    }
  }

  #specialized(expression: Expression): Value {
    const { types } = this.resolver;
    const typeArguments = expression.arguments.map((argument) => types.evaluate(argument));
    return mapOptions(this.evaluate(expression.operand), (base) =>
      base.is === "defined" ? types.specialize(base, typeArguments) : types.apply(base, typeArguments),
    );
  }

  #arguments(expression: Expression): Value[] {
    const { types } = this.resolver;
    return expression.arguments.map((each) => (each.is(Flag.type) ? types.evaluate(each) : this.evaluate(each)));
  }

  #self(expression: Expression): Value {
    const { types } = this.resolver;
    // `Outer.this`
    const named = expression.operand.kind === "unknown" ? undefined : definitionOf(types.evaluate(expression.operand));
    if (named) return types.selfOf(named);
    const self = types.selfAt(expression.scope);
    // As a type, `Self` is the instance even in a static member.
    return self.is === "defined" && expression.is(Flag.type) ? types.selfOf(self.definitions[0]!) : self;
  }

  /** `super` on its own, as in `super(…)`: the first supertype itself. */
  #superclass(expression: Expression): Value {
    const { hierarchy, types } = this.resolver;
    const type = definitionOf(types.selfAt(expression.scope));
    const parent = type && hierarchy.supertypesOf(type)[0]?.value;
    return parent?.is === "instance" ? defined([parent.type], parent.bound) : (parent ?? UNKNOWN);
  }

  /** Goes on from the enclosing type in its order of lookup. */
  #memberOfSuper(qualifier: Expression, name: string, use: Use): Value {
    const { hierarchy, members, types } = this.resolver;
    const self = types.selfAt(qualifier.scope);
    if (self.is !== "instance" && self.is !== "defined") return UNKNOWN;
    const type = definitionOf(self)!;
    // `Trait.super.f()` names the supertype; `super(A, self)` names the type to go on from.
    const named = qualifier.operand.kind === "unknown" ? undefined : definitionOf(types.evaluate(qualifier.operand));
    const { order, opaque } = hierarchy.ancestry(type);
    const rest =
      named && qualifier.name !== "after"
        ? hierarchy.ancestry(named).order
        : order.slice(order.indexOf(named ?? type) + 1);
    const found = members.search(rest, self, name, use);
    return (
      found ??
      (opaque?.is === "outside" ? members.of({ ...opaque, holdsOthers: true }, name, use, qualifier.file) : UNKNOWN)
    );
  }

  #narrowed(original: Value, guard: Expression): Value {
    const { hierarchy, inference, types } = this.resolver;
    let shown = guard.kind === "call" ? inference.predicateOf(guard) : types.evaluate(guard);
    if (shown.is === "tuple") shown = union(shown.items.map((item) => types.apply(item, [])));
    if (shown.is === "unknown" || shown.is === "nothing") return original;
    // What was known before may be more specific than the test.
    const isAlready = (option: Value, type: Value) =>
      option.is === "instance" && type.is === "instance" && hierarchy.distance(option.type, type.type) !== undefined;
    return mapOptions(shown, (type) => {
      const kept = optionsOf(original).filter((option) => isAlready(option, type));
      if (kept.length > 0) return union(kept);
      const isUnrelated = original.is === "instance" && !isAlready(type, original);
      return isUnrelated ? intersection([original, type]) : type;
    });
  }
}
