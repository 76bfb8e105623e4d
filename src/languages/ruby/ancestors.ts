// The order in which Ruby searches for a method, and the classes that a module ends up in.
import type { Definition, SourceFile } from "../../native/facts/index.ts";
import type { Supertype } from "../../resolve/hierarchy.ts";
import { Memo, cached } from "../../resolve/memo.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import { definitionOf } from "../../resolve/values.ts";
import type { AppliedMixins } from "./applied-mixins.ts";

/** A class or module's instance methods, or its singleton methods. */
export interface Side {
  readonly type: Definition;
  readonly isStatic: boolean;
  /** Only the singleton methods that a module's `included` block defines on the including class. */
  readonly isLent?: boolean;
}

const MAX_ANCESTORS = 200;
const INCLUDING = new Set(["include", "_include", "prepend"]);

const isSuperclass = ({ form }: Supertype) => form === "extends";

/** In the order in which they take effect: `include A, B` includes B first. */
function inOrder(supertypes: readonly Supertype[]): Supertype[] {
  const ordered: Supertype[] = [];
  let statement = 0;
  for (const supertype of supertypes) {
    const previous = ordered[statement]?.expression;
    const { expression } = supertype;
    if (previous?.file !== expression.file || previous.line !== expression.line) statement = ordered.length;
    ordered.splice(statement, 0, supertype);
  }
  return ordered;
}

export class Ancestors {
  readonly #resolver: Resolver;
  readonly #applied: AppliedMixins;
  readonly #instanceChains: Memo<Definition, readonly Side[]>;
  readonly #staticChains: Memo<Definition, readonly Side[]>;
  readonly #instanceSide = cached((type: Definition): Side => ({ type, isStatic: false }));
  readonly #staticSide = cached((type: Definition): Side => ({ type, isStatic: true }));
  readonly #lentSide = cached((type: Definition): Side => ({ type, isStatic: true, isLent: true }));

  constructor(resolver: Resolver, applied: AppliedMixins) {
    this.#resolver = resolver;
    this.#applied = applied;
    const chains = (sideOf: (type: Definition) => Side) =>
      new Memo<Definition, readonly Side[]>(
        resolver.recursion,
        (type) => this.#findChain(sideOf(type)).slice(0, MAX_ANCESTORS),
        (type) => [sideOf(type)],
      );
    this.#instanceChains = chains(this.#instanceSide);
    this.#staticChains = chains(this.#staticSide);
  }

  /** The same object for every place where the type is opened. */
  side(type: Definition, isStatic: boolean): Side {
    const canonical = this.#resolver.declarations.canonical(type);
    return isStatic ? this.#staticSide(canonical) : this.#instanceSide(canonical);
  }

  chainOf(side: Side): readonly Side[] {
    // Finding the supertypes looks up constants through the ancestors so far, which must not be remembered.
    this.#resolver.hierarchy.ancestry(side.type);
    return (side.isStatic ? this.#staticChains : this.#instanceChains).get(side.type);
  }

  /** It inherits from a constant that is one of several classes, as chosen when the file loads. */
  hasUncertainSuperclass(type: Definition): boolean {
    const [first, second] = this.#resolver.hierarchy.supertypesOf(type).filter(isSuperclass);
    return second !== undefined && second.expression === first!.expression;
  }

  #findChain(side: Side): Side[] {
    const supertypes = this.#resolver.hierarchy.supertypesOf(side.type);
    const superclass = this.hasUncertainSuperclass(side.type)
      ? undefined
      : definitionOf(supertypes.find(isSuperclass)?.value);
    const inherited = superclass ? this.chainOf(this.side(superclass, side.isStatic)) : [];
    const before: Side[] = [];
    const after: Side[] = [];
    const seen = new Set([side, ...inherited]);
    const mix = (into: Side[], module: Definition) => {
      const added = this.chainOf(this.side(module, false)).filter((each) => !seen.has(each));
      for (const each of added) seen.add(each);
      into.unshift(...added);
    };
    for (const { form, value } of inOrder(supertypes)) {
      const module = definitionOf(value);
      if (!module) continue;
      // What a hook includes goes into the class after the module itself, and so comes before it.
      if (!side.isStatic && INCLUDING.has(form)) mix(form === "include" ? after : before, module);
      if (side.isStatic && (form === "extend" || form === "_extend")) mix(after, module);
      if (!side.isStatic || !INCLUDING.has(form)) continue;
      for (const { type } of [...this.chainOf(this.side(module, false))].reverse()) {
        for (const lent of this.#lentBy(type)) mix(after, lent);
        if (!seen.has(this.#lentSide(type))) after.unshift(this.#lentSide(type));
        seen.add(this.#lentSide(type));
      }
    }
    // Within `included do` and `ClassMethods`, a module stands in for the class that includes it.
    if (side.isStatic && side.type.kind === "module") for (const lent of this.#lentBy(side.type)) mix(after, lent);
    if (side.isStatic) {
      for (const { form, value } of inOrder(this.#singletonMixinsOf(side.type)))
        if (value.is === "instance") mix(form === "prepend" ? before : after, value.type);
    }
    return [...before, side, ...after, ...inherited.filter((each) => each !== side)];
  }

  #singletonMixinsOf(type: Definition): Supertype[] {
    const { declarations, hierarchy } = this.#resolver;
    return declarations
      .partsOf(type)
      .flatMap((part) => part.body?.definitions.filter(({ kind }) => kind === "extension") ?? [])
      .filter((singleton) => declarations.ownerOf(singleton) === type)
      .flatMap(({ supertypes }) => supertypes.flatMap((expression) => hierarchy.written(expression)));
  }

  /** The modules that a class is extended with when it includes this one. */
  #lentBy(module: Definition): Definition[] {
    const { declarations, hierarchy } = this.#resolver;
    const supertypes = hierarchy.supertypesOf(module);
    const isConcern = supertypes.some(
      ({ form, expression }) => form === "extend" && expression.operand.name === "Concern",
    );
    const lent = supertypes.flatMap(({ form, value }) => (form === "_lend" ? (definitionOf(value) ?? []) : []));
    return isConcern ? [...declarations.ownMembers(module, "ClassMethods").slice(0, 1), ...lent] : lent;
  }

  /** The classes, and the singletons of classes and modules, that mix a module in at any remove. */
  readonly hostsOf = cached((module: Definition): readonly Side[] => {
    const { declarations } = this.#resolver;
    const target = this.side(module, false);
    const reached = new Set([module]);
    for (const type of reached) {
      if (type.kind !== "module") continue;
      const concern = type.name === "ClassMethods" ? declarations.containerOf(type) : undefined;
      if (concern) reached.add(declarations.canonical(concern));
      for (const user of [...this.#usersOf(type), ...this.#applied.hostsOf(type)]) reached.add(user);
    }
    const sides = [...reached].flatMap((type) => [this.side(type, false), this.side(type, true)]);
    const hosts = sides.filter((side) => side !== target && this.chainOf(side).includes(target));
    // A module counts only where no class takes it further.
    const classes = hosts.filter(({ type }) => type.kind === "class");
    return classes.length > 0 ? classes : hosts;
  });

  readonly #usersOf = cached((module: Definition): readonly Definition[] => {
    const { declarations, family, hierarchy, project } = this.#resolver;
    const files = project.filesMentioning(module.name).filter((file) => family.includes(file));
    return files
      .flatMap((file) => this.#mixinsIn(file).filter(({ expression }) => expression.operand.name === module.name))
      .filter(({ expression }) => hierarchy.written(expression).some(({ value }) => definitionOf(value) === module))
      .flatMap(({ user }) =>
        user.kind === "extension" ? (declarations.ownerOf(user) ?? []) : declarations.canonical(user),
      );
  });

  readonly #mixinsIn = cached((file: SourceFile) =>
    file
      .definitionsOfKind(["class", "module", "extension"])
      .flatMap((user) => user.supertypes.map((expression) => ({ user, expression }))),
  );
}
