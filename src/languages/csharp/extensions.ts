// Extension methods: which of them a place sees, and which take a receiver.
import type { Definition, Expression } from "../../native/facts/index.ts";
import { cached } from "../../resolve/memo.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import { UNKNOWN, type Value, defined, definitionOf } from "../../resolve/values.ts";
import { type Conversions, MAYBE, NO, YES } from "./conversions.ts";
import type { Namespaces } from "./namespaces.ts";
import { declaredTypeOf, isExtension, parametersOf, signatureOf, typeParametersOf } from "./signatures.ts";
import { withoutNullable } from "./standard.ts";

export class Extensions {
  readonly #resolver: Resolver;
  readonly #namespaces: Namespaces;
  readonly #conversions: Conversions;

  constructor(resolver: Resolver, namespaces: Namespaces, conversions: Conversions) {
    this.#resolver = resolver;
    this.#namespaces = namespaces;
    this.#conversions = conversions;
  }

  readonly named = cached((name: string) => {
    const { declarations, family } = this.#resolver;
    return [...declarations.defined(name), ...family.prelude!.declarations(name)].filter(isExtension);
  });

  #classOf = ({ parent }: Definition) => (parent?.kind === "extension" ? parent.parent : parent);

  namespaceOf(method: Definition): string | undefined {
    const owner = this.#classOf(method);
    return owner && this.#resolver.declarations.namespaceKeyOf(owner.scope);
  }

  /** How far out a place finds a method; undefined if it does not. The prelude's come last. */
  distanceOf(method: Definition, { scope }: Expression): number | undefined {
    const levels = this.#namespaces.levelsAt(scope);
    if (method.file.isOutside) return 2 * levels.length;
    const key = this.namespaceOf(method);
    const isItsClass = (source: () => Value) => {
      const type = definitionOf(source());
      return type !== undefined && this.#resolver.declarations.partsOf(type).includes(this.#classOf(method)!);
    };
    for (const [index, { key: own, opened, statics }] of levels.entries()) {
      if (own === key) return 2 * index;
      if (opened.includes(key!) || statics.some(isItsClass)) return 2 * index + 1;
    }
    return undefined;
  }

  /** Whether a method takes a receiver, whatever its own type parameters may be. */
  fitOf(method: Definition, receiver: Value) {
    const { inference, types } = this.#resolver;
    const declared = declaredTypeOf(this.#resolver, parametersOf(method)[0]!);
    const open = typeParametersOf(this.#resolver, method);
    if (declared.is === "typeParameter") {
      const bound = types.substitute(types.boundOf(declared.definition), new Map(open.map((each) => [each, UNKNOWN])));
      return bound.is === "unknown"
        ? YES
        : this.#fitOfType(receiver, bound.is === "intersection" ? bound.parts[0]! : bound);
    }
    const found = new Map<Definition, Value>();
    inference.unify(
      declared,
      receiver.is === "typeParameter" ? types.boundOf(receiver.definition) : receiver,
      open,
      found,
    );
    return this.#fitOfType(
      receiver,
      types.substitute(declared, new Map(open.map((each) => [each, found.get(each) ?? UNKNOWN]))),
    );
  }

  /** Doubt about type arguments alone does not make the receiver another type. */
  #fitOfType(receiver: Value, wanted: Value) {
    const fit = Math.max(
      this.#conversions.fit(receiver, wanted),
      this.#conversions.fit(withoutNullable(receiver), wanted),
    );
    const { hierarchy, types } = this.#resolver;
    const type = definitionOf(receiver.is === "typeParameter" ? types.boundOf(receiver.definition) : receiver);
    const isOfType = type && wanted.is === "instance" && hierarchy.distance(type, wanted.type) !== undefined;
    return fit === MAYBE && isOfType ? YES : fit;
  }

  /** A called member's own definitions, and after them the extension methods that it may mean. */
  withExtensions(member: Expression, own: Value): Value {
    const { evaluator, variables } = this.#resolver;
    const all = member.operand.kind === "super" ? [] : this.named(member.name);
    if (all.length === 0) return own;
    const receiver = evaluator.evaluate(member.operand);
    const isTypeName = member.operand.kind === "name" && evaluator.denote(member.operand).is === "outside";
    if (receiver.is === "defined" || receiver.is === "unknown") return own;
    const fits = all.map((each) => (this.distanceOf(each, member) === undefined ? NO : this.fitOf(each, receiver)));
    const sure = isTypeName ? [] : all.filter((_, index) => fits[index] === YES);
    if (own.is === "defined") {
      if (own.definitions[0]!.kind === "method") return { ...own, definitions: [...own.definitions, ...sure] };
      // A property such as `Count` cannot be called, and gives way.
      const held = variables.read(own);
      if (held.is !== "instance" || signatureOf(this.#resolver, held)) return own;
    }
    if (sure.length > 0) return defined(sure, undefined, receiver);
    return all.some((each, index) => fits[index] !== NO && !each.file.isOutside) ? UNKNOWN : own;
  }
}
