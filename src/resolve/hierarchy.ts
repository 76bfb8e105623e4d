// Supertypes, the order in which ancestors are searched, and what their type parameters stand for.
import type { Definition, Expression } from "../native/facts/index.ts";
import { Memo } from "./memo.ts";
import { Part } from "./part.ts";
import { type Bindings, type Instance, UNBOUND, type Value, definitionOf, optionsOf } from "./values.ts";

export interface Supertype {
  /** As the language's queries name it: `extends`, `implements`, `include`… */
  readonly form: string;
  /** An instance, something outside, or unknown. */
  readonly value: Value;
  /** Where it is written. */
  readonly expression: Expression;
}

export interface Lineage {
  /** The type, its extensions and its ancestors, in the order of member lookup. */
  readonly order: readonly Definition[];
  /** The ancestors' type parameters, in terms of the type's own. */
  readonly bound: Bindings;
  /** A supertype at any distance that is outside or unknown, and so may have any member. */
  readonly opaque: Value | undefined;
}

/** Keeps a generated chain of thousands of classes from costing its square. */
const MAX_ANCESTORS = 200;

export class Hierarchy extends Part {
  readonly #lineages = new Memo(
    this.resolver.recursion,
    (type: Definition) => this.#findLineage(type),
    (type): Lineage => ({ order: [type], bound: UNBOUND, opaque: undefined }),
  );
  readonly #supertypes = new Map<Definition, readonly Supertype[]>();
  readonly #unfinished = new Set<Definition>();
  /** Types with a supertype that was cut, because its own name was the question. They hold until that is answered. */
  readonly #provisional = new Map<Definition, [supertypes: readonly Supertype[] | undefined]>();

  /** The direct supertypes, from every place where the type is opened or extended. */
  supertypesOf(type: Definition): readonly Supertype[] {
    // Looking up a supertype's name may search this type's members; it sees the supertypes found so far.
    return this.#supertypes.get(type) ?? this.#findSupertypes(type);
  }

  #findSupertypes(type: Definition): readonly Supertype[] {
    const { recursion } = this.resolver;
    const [provisional] = this.#provisional.get(type) ?? [];
    if (provisional) {
      recursion.cuts++;
      return provisional;
    }
    const cutsBefore = recursion.cuts;
    const found: Supertype[] = [];
    this.#supertypes.set(type, found);
    this.#unfinished.add(type);
    const standard = () => {
      const { declarations } = this.resolver;
      for (const part of [...declarations.partsOf(type), ...declarations.extensionsOf(type)]) {
        for (const expression of part.supertypes) found.push(...this.written(expression));
      }
      return found;
    };
    const supertypes = this.resolver.rules.supertypesOf?.(type, standard) ?? standard();
    this.#supertypes.set(type, supertypes);
    this.#unfinished.delete(type);
    if (recursion.depth > 0 && recursion.cuts > cutsBefore && supertypes.some(({ value }) => value.is === "unknown")) {
      this.#supertypes.delete(type);
      this.#provisional.set(type, [supertypes]);
      recursion.provisional.push([this.#provisional.get(type)!, 0]);
    }
    return supertypes;
  }

  /** What one `supertype` expression names; several if its name is bound on several branches. */
  written(expression: Expression): Supertype[] {
    const values = optionsOf(this.resolver.types.evaluate(expression.operand));
    return values
      .flatMap((value) => (value.is === "intersection" ? value.parts : value))
      .map((value) => ({ form: expression.name, value, expression }));
  }

  lineageOf(type: Definition): Lineage {
    if (this.#unfinished.size === 0 || !this.#unfinished.has(type)) return this.#lineages.get(type);
    if (this.#partial.has(type)) return { order: [type], bound: UNBOUND, opaque: undefined };
    this.#partial.add(type);
    try {
      return this.#findLineage(type);
    } finally {
      this.#partial.delete(type);
    }
  }

  readonly #partial = new Set<Definition>();

  /** Runs outside the memo's cycle check, since finding supertypes by name legitimately comes back to the type. */
  ancestry(type: Definition): Lineage {
    if (this.resolver.recursion.depth < MAX_ANCESTORS && this.#unfinished.size < MAX_ANCESTORS) this.supertypesOf(type);
    return this.lineageOf(type);
  }

  #findLineage(type: Definition): Lineage {
    const { declarations, inference, types } = this.resolver;
    const supertypes = this.supertypesOf(type);
    const extensions = declarations.extensionsOf(type);
    const order = new Set([type, ...extensions]);
    // Each extension may bring a supertype of its own.
    const limit = MAX_ANCESTORS + 2 * extensions.length;
    const bound = new Map<Definition, Value>();
    let opaque: Value | undefined;
    // In `impl<U> Stack<U>`, U is the type's own parameter under another name.
    for (const extension of extensions) {
      const wanted = types.parametersOf(extension);
      if (wanted.length > 0) inference.unify(types.evaluate(extension.owner!), types.selfOf(type), wanted, bound);
    }
    for (const { value } of supertypes) {
      const parent = definitionOf(value);
      if (!parent || value.is !== "instance") {
        if (value.is !== "nothing") opaque = opaque?.is === "unknown" ? opaque : value;
        continue;
      }
      const inherited = this.ancestry(parent);
      opaque ??= inherited.opaque;
      for (const ancestor of inherited.order) if (order.size < limit) order.add(ancestor);
      for (const [parameter, argument] of types.compose(inherited.bound, value.bound)) {
        if (!bound.has(parameter))
          bound.set(parameter, extensions.length > 0 ? types.substitute(argument, bound) : argument);
      }
    }
    const custom = this.resolver.rules.linearize?.(type, supertypes).slice(0, MAX_ANCESTORS);
    return { order: custom ?? [...order], bound: bound.size > 0 ? bound : UNBOUND, opaque };
  }

  /** How far up `ancestor` is in the type's order of lookup; undefined if it is none. */
  distance(type: Definition, ancestor: Definition): number | undefined {
    if (type === ancestor) return 0;
    const index = this.ancestry(type).order.indexOf(ancestor);
    return index < 0 ? undefined : index;
  }

  /** The type arguments of an instance and of all its ancestors. */
  bindingsOf(value: Instance): Bindings {
    return this.resolver.types.compose(this.ancestry(value.type).bound, value.bound);
  }
}
