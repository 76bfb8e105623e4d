// Type expressions, generics and `self`.
import {
  type Definition,
  type Expression,
  Flag,
  NO_DEFINITIONS,
  type Scope,
  type SourceFile,
} from "../native/facts/index.ts";
import { cached } from "./memo.ts";
import { Part } from "./part.ts";
import type { Use } from "./rules.ts";
import {
  type Bindings, type Defined, UNBOUND, UNKNOWN, type Value,
  defined, instance, intersection, mapOptions, mayHoldProjectValues, outside, union,
} from "./values.ts"; // prettier-ignore

/** Deeper type arguments rarely decide a call, and recursive types would grow without end. */
const MAX_SUBSTITUTION_DEPTH = 5;

export class Types extends Part {
  readonly #evaluated = this.valueMemo((expression: Expression) => this.#evaluate(expression));
  readonly #declared = this.valueMemo((definition: Definition) => {
    const expression = this.declaredTypeOf(definition) ?? (definition.kind === "type" ? definition.value : undefined);
    return expression ? this.evaluate(expression) : UNKNOWN;
  });

  /** A value of the type that the expression writes. */
  evaluate(expression: Expression): Value {
    return this.#evaluated.get(expression);
  }

  #evaluate(expression: Expression): Value {
    const { evaluator } = this.resolver;
    const each = () => expression.arguments.map((argument) => this.evaluate(argument));
    switch (expression.kind) {
      case "union":
        return union(each());
      case "intersection":
        return intersection(each());
      case "generic":
        return this.apply(evaluator.evaluate(expression.operand), each());
      case "unwrap":
        if (expression.name === "index") return this.apply(evaluator.evaluate(expression.operand), each());
        return this.resolver.unwrapper.unwrap(this.evaluate(expression.operand), expression);
      case "name":
      case "member":
      case "import":
      case "definition":
      case "call":
        return this.apply(evaluator.evaluate(expression), []);
      default:
        return evaluator.evaluate(expression);
    }
  }

  /** A value of the type that `base` is, given its type arguments. */
  apply(base: Value, typeArguments: readonly Value[]): Value {
    const { rules } = this.resolver;
    return mapOptions(base, (option) =>
      rules.applyType
        ? rules.applyType(option, typeArguments, () => this.#apply(option, typeArguments))
        : this.#apply(option, typeArguments),
    );
  }

  #apply(base: Value, typeArguments: readonly Value[]): Value {
    if (base.is === "outside")
      return typeArguments.some((each) => mayHoldProjectValues(each)) ? outside(base.name, true) : base;
    if (base.is !== "defined") return base;
    const type = base.definitions.find((each) => each.hasMembers) ?? base.definitions[0]!;
    if (type.kind === "typeParameter") return { is: "typeParameter", definition: type };
    // A nameless function here is a function type; a named one is a constructor.
    if (type.isCallable && !type.name) return base;
    if (type.kind === "module" || type.kind === "namespace") return base;
    const bound = this.bind(type, typeArguments, base.bound);
    if (type.kind === "type") return this.substitute(this.#declared.get(type), bound, base.receiver);
    return instance(this.resolver.declarations.canonical(type), bound);
  }

  /** Adds type arguments, by position, to what is bound already. */
  bind(generic: Definition, typeArguments: readonly Value[], bound: Bindings): Bindings {
    if (typeArguments.length === 0) return bound;
    const result = new Map(bound);
    this.parametersOf(generic).forEach((parameter, index) => {
      const argument =
        typeArguments[index] ?? (parameter.value && this.substitute(this.evaluate(parameter.value), result));
      if (argument) result.set(parameter, argument);
    });
    return result;
  }

  readonly parametersOf = cached((generic: Definition): readonly Definition[] => {
    const standard = () => {
      const parameters = generic.body?.definitions.filter(({ kind }) => kind === "typeParameter") ?? NO_DEFINITIONS;
      // A `where` clause names a parameter again.
      return parameters.filter(
        (each) => generic.body!.named(each.name).find(({ kind }) => kind === "typeParameter") === each,
      );
    };
    return this.resolver.rules.typeParametersOf?.(generic, standard) ?? standard();
  });

  /** What is known of a type parameter that stands for nothing in particular. */
  boundOf(parameter: Definition): Value {
    const mentions = parameter.scope.named(parameter.name).filter(({ kind }) => kind === "typeParameter");
    const bounded = (mentions.includes(parameter) ? mentions : [parameter]).filter((each) => this.declaredTypeOf(each));
    return intersection(bounded.map((each) => this.#declared.get(each)));
  }

  declaredTypeOf(definition: Definition): Expression | undefined {
    return definition.type ?? this.resolver.rules.typeOf?.(definition);
  }

  declaredResultOf(callable: Definition): Expression | undefined {
    return callable.returns ?? this.resolver.rules.returnsOf?.(callable);
  }

  /** Replaces type parameters by what they stand for, and `self` by the receiver. */
  substitute(value: Value, bound: Bindings, receiver?: Value, depth = 0): Value {
    if (bound.size > 0) return this.#substitute(value, bound, receiver, depth);
    const mayHoldSelf =
      value.is === "instance" ? value.isSelf || value.bound.size > 0 : value.is !== "unknown" && value.is !== "outside";
    return receiver && mayHoldSelf ? this.#substitute(value, bound, receiver, depth) : value;
  }

  #substitute(value: Value, bound: Bindings, receiver: Value | undefined, depth: number): Value {
    const inner = (part: Value) => this.substitute(part, bound, receiver, depth + 1);
    switch (value.is) {
      case "typeParameter":
        return bound.get(value.definition) ?? value;
      case "projection": {
        const base = bound.get(value.definition);
        return base ? this.project(base, value.path, value.definition.file) : value;
      }
      case "instance":
      case "defined": {
        const self = value.is === "instance" && value.isSelf && receiver && this.#asSelf(receiver, value.type);
        if (self) return self;
        const definition = value.is === "instance" ? value.type : value.definitions[0]!;
        // A lambda, a function type or a nested type also sees the type parameters around it.
        const inherits = bound.size > 0 && (!definition.name || definition.is(Flag.local));
        if (value.bound.size === 0 && !inherits) return value;
        if (depth >= MAX_SUBSTITUTION_DEPTH) return { ...value, bound: UNBOUND };
        const result = new Map(inherits ? bound : UNBOUND);
        value.bound.forEach((argument, parameter) => result.set(parameter, inner(argument)));
        return value.is === "instance"
          ? instance(value.type, result, value.isSelf)
          : defined(value.definitions, result, value.receiver);
      }
      case "tuple":
        return depth >= MAX_SUBSTITUTION_DEPTH ? UNKNOWN : { ...value, items: value.items.map(inner) };
      case "union":
        return union(value.parts.map((part) => this.substitute(part, bound, receiver, depth)));
      case "intersection":
        return intersection(value.parts.map((part) => this.substitute(part, bound, receiver, depth)));
      default:
        return value;
    }
  }

  #projections = 0;

  /** The type of the member at `path` of a type. For a type parameter that has to wait until it is bound. */
  project(base: Value, path: readonly string[], from: SourceFile): Value {
    const { members, variables } = this.resolver;
    if (base.is === "typeParameter") return { is: "projection", definition: base.definition, path };
    if (
      this.#projections >= MAX_SUBSTITUTION_DEPTH ||
      (base.is === "projection" && base.path.length >= MAX_SUBSTITUTION_DEPTH)
    )
      return UNKNOWN;
    if (base.is === "projection") return { ...base, path: [...base.path, ...path] };
    this.#projections++;
    try {
      return path.reduce<Value>((type, name) => variables.read(members.of(type, name, "value", from)), base);
    } finally {
      this.#projections--;
    }
  }

  #asSelf(receiver: Value, type: Definition): Value | undefined {
    const self = receiver.is === "defined" ? instance(receiver.definitions[0]!, receiver.bound) : receiver;
    return self.is === "instance" && this.resolver.hierarchy.distance(self.type, type) !== undefined ? self : undefined;
  }

  /** `inner`, which is in terms of the parameters that `outer` binds, together with `outer`. */
  compose(inner: Bindings, outer: Bindings): Bindings {
    if (inner.size === 0 || outer.size === 0) return inner.size === 0 ? outer : inner;
    const result = new Map(outer);
    inner.forEach((argument, parameter) => result.set(parameter, this.substitute(argument, outer)));
    return result;
  }

  /** `self` inside a type or an extension of it. */
  selfOf(type: Definition): Value {
    if (type.kind !== "extension") return this.#selfOfType(type);
    const extended = type.owner ? this.evaluate(type.owner) : UNKNOWN;
    return extended.is === "instance" ? instance(extended.type, extended.bound, true) : extended;
  }

  readonly #selfOfType = cached((written: Definition) => {
    const type = this.resolver.declarations.canonical(written);
    const own = this.parametersOf(type).map((definition): Value => ({ is: "typeParameter", definition }));
    return instance(type, this.bind(type, own, UNBOUND), true);
  });

  /** The method, or else the type, that gives `self` its meaning in a scope. */
  selfGiverAt(from: Scope): Definition | undefined {
    for (let scope: Scope | undefined = from; scope; scope = scope.parent) {
      const { owner } = scope;
      if (!owner || owner.is(Flag.closure)) continue;
      if (
        owner.isCallable ? owner.hasOwner || owner.scope.owner?.hasMembers : owner.hasMembers && owner.kind !== "object"
      )
        return owner;
    }
    return undefined;
  }

  /** What `self` is in a scope: an instance, or in a static member the type itself. */
  selfAt(scope: Scope): Value {
    const giver = this.selfGiverAt(scope);
    if (!giver?.isCallable) return giver ? this.selfOf(giver) : UNKNOWN;
    const { declarations } = this.resolver;
    const type = giver.hasOwner ? declarations.ownerOf(giver) : giver.scope.owner;
    if (!type) return UNKNOWN;
    const isStatic = this.resolver.rules.separateStatics ? declarations.isStatic(giver) : giver.is(Flag.static);
    return isStatic && type.kind !== "extension" && type.kind !== "object"
      ? defined([declarations.canonical(type)])
      : this.selfOf(type);
  }

  /** A top-level definition of the prelude. */
  prelude(name: string, use: Use): Value | undefined {
    const { family, names } = this.resolver;
    return family.prelude && names.follow(names.fitting(family.prelude.top.named(name), use), use);
  }

  /** Something outside, as the prelude describes it if it does. */
  outside(name: string, holdsOthers = false, use: Use = "type"): Value {
    const known = this.resolver.rules.preludeName?.(name);
    return (known !== undefined && this.prelude(known, use)) || outside(name, holdsOthers);
  }

  /** An instance of a standard type, such as the type of a literal. */
  builtin(name: string, typeArguments: readonly Value[] = []): Value {
    return typeArguments.length === 0 ? this.#plainBuiltin(name) : this.#builtin(name, typeArguments);
  }

  #builtin(name: string, typeArguments: readonly Value[]): Value {
    return this.apply(this.prelude(name, "type") ?? outside(name), typeArguments);
  }

  readonly #plainBuiltin = cached((name: string) => this.#builtin(name, []));

  ofTuple(tuple: Extract<Value, { is: "tuple" }>): Value {
    return this.builtin(tuple.type, [tuple.items.length > 0 ? union(tuple.items) : UNKNOWN]);
  }

  /** A generic function or type with its type arguments written out. */
  specialize(generic: Defined, typeArguments: readonly Value[]): Defined {
    const bound = generic.definitions.reduce((all, each) => this.bind(each, typeArguments, all), generic.bound);
    return defined(generic.definitions, bound, generic.receiver);
  }
}
