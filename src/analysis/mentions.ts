// The expressions that may mean a definition: those that spell its name, or a name that an import, an export or a
// variable gives it. Only the files that hold one of these names are loaded.
import { type Definition, type Expression, Flag, type Scope, type SourceFile } from "../native/facts/index.ts";
import { foldCase } from "../resolve/declarations.ts";
import { isPath, useOf } from "../resolve/names.ts";
import type { Resolver } from "../resolve/resolver.ts";
import type { Use } from "../resolve/rules.ts";
import { type Value, definitionOf, optionsOf } from "../resolve/values.ts";
import type { Codebase } from "./codebase.ts";
import type { Deadline } from "./deadline.ts";
import { principalOf } from "./identity.ts";
import { importersOf } from "./importers.ts";

/**
 * What an expression means: the target, also through imports and exports (`named`); a variable or type alias that was
 * set to it (`held`); something that the resolver cannot tell; or something else.
 */
export type Meaning = "named" | "held" | "unknown" | "other";

export interface Mention {
  expression: Expression;
  meaning: Meaning;
  /** The imports, aliases and variables that are set to this expression. */
  holders: readonly Definition[];
}

/** Importers choose their own name for these. */
const NAMELESS_EXPORTS = new Set(["default", "module.exports"]);
const MAX_ALIAS_STEPS = 16;
const NO_HOLDERS: readonly Definition[] = [];

/** The paths that a value consists of: `a` and `b.c` in `x ? a : b.c`, and `f` in `f.bind(this)`. */
export function pathsIn(value: Expression | undefined): Expression[] {
  if (!value) return [];
  if (isPath(value)) return [value];
  if (value.kind === "union" || value.kind === "intersection") return value.arguments.flatMap(pathsIn);
  if (value.kind === "call") return value.operand.name === "bind" ? pathsIn(value.operand.operand) : [];
  return ["narrowed", "annotated", "generic", "cast", "typeOf"].includes(value.kind) ? pathsIn(value.operand) : [];
}

/** By the expression's id, since a file's expressions become new objects after `releaseExpressions`. */
const holdersByScope = new WeakMap<Scope, Map<number, Definition[]>>();

function holdersIn(scope: Scope): Map<number, Definition[]> {
  let holders = holdersByScope.get(scope);
  if (holders) return holders;
  holdersByScope.set(scope, (holders = new Map<number, Definition[]>()));
  for (const each of scope.definitions) {
    if (!each.name || !(each.isAlias || each.isVariable || each.kind === "type")) continue;
    for (const { id } of pathsIn(each.kind === "type" ? each.type : each.value)) {
      if (!holders.get(id)?.push(each)) holders.set(id, [each]);
    }
  }
  return holders;
}

function holdersOf(expression: Expression): readonly Definition[] {
  if (expression.is(Flag.called)) return NO_HOLDERS;
  for (let scope: Scope | undefined = expression.scope; scope; scope = scope.parent) {
    const holders = holdersIn(scope).get(expression.id);
    if (holders) return holders;
  }
  return NO_HOLDERS;
}

export class MentionSearch {
  /** Every file that was searched, with what was found in it. */
  readonly byFile = new Map<SourceFile, Mention[]>();
  readonly #codebase: Codebase;
  readonly #resolver: Resolver;
  readonly #target: Definition;
  readonly #deadline: Deadline;
  readonly #isWanted: (expression: Expression) => boolean;
  readonly #searched = new Set<string>();
  readonly #pending: (() => void)[] = [];

  /** `isWanted` spares resolving the expressions that the caller would drop. */
  constructor(codebase: Codebase, target: Definition, deadline: Deadline, isWanted?: (each: Expression) => boolean) {
    this.#codebase = codebase;
    this.#resolver = codebase.resolverFor(target.file)!;
    this.#target = target;
    this.#deadline = deadline;
    this.#isWanted = isWanted ?? (() => true);
    this.#follow(target, true);
    // `Door.Frame = class DoorFrame {}` gives a definition a second name, with no expression that spells the first.
    for (const each of target.is(Flag.hidden) ? target.scope.definitions : [])
      if (this.#isSetToTarget(each)) this.#follow(each);
    for (const step of this.#pending) if (!deadline.isUp()) step();
  }

  #isSetToTarget({ isVariable, value }: Definition): boolean {
    return isVariable && value?.kind === "definition" && value.definition === this.#target;
  }

  #once(key: string, step: () => void): void {
    if (!this.#searched.has(key)) this.#pending.push(step);
    this.#searched.add(key);
  }

  #follow(definition: Definition, isTarget = false): void {
    const { name, file } = definition;
    if (NAMELESS_EXPORTS.has(name) && definition.is(Flag.hidden)) {
      // A named function or class expression knows itself by its own name.
      for (const each of definition.body?.definitions ?? []) if (each.isAlias) this.#searchFile(file, each.name);
      this.#searchFile(file, "default");
      return this.#once(`importers\0${file.path}`, () => this.#searchImporters(file));
    }
    const isShared = isTarget || definition.hasOwner || (this.#resolver.rules.isExported?.(definition) ?? true);
    if (definition.is(Flag.local) || !isShared) return this.#searchFile(file, name);
    for (const spelling of [name, ...(this.#resolver.rules.spellingsOf?.(definition) ?? [])])
      this.#searchFamily(spelling);
  }

  #searchFamily(name: string): void {
    this.#once(name, () => {
      for (const path of this.#codebase.snapshot.pathsWith(this.#indexed(name), "mentioned")) {
        const other =
          this.#codebase.snapshot.familyAt(path) === this.#resolver.family.name &&
          !this.#deadline.isUp() &&
          this.#codebase.snapshot.source(path);
        if (other) this.#searchFile(other, name);
      }
    });
  }

  #searchFile(file: SourceFile, name: string): void {
    this.#once(`${name}\0${file.path}\0`, () => this.#examine(file, this.#spelling(file, name)));
  }

  #indexed(name: string): string {
    return this.#resolver.rules.ignoresCase && !this.#target.isVariable ? foldCase(name) : name;
  }

  #spelling(file: SourceFile, name: string): Expression[] {
    if (!this.#resolver.rules.ignoresCase) return file.expressions(["name", "member"], name);
    const wanted = this.#indexed(name);
    return file
      .expressions(["name", "member"])
      .filter((each) => each.name.length === name.length && this.#indexed(each.name) === wanted);
  }

  #searchImporters({ path }: SourceFile): void {
    for (const { file, entry } of importersOf(this.#codebase, [path], this.#deadline)) {
      this.#examine(file, [entry.expression]);
      this.#searchFile(file, "default");
      for (const binding of entry.bindings) if (binding.value?.id === entry.expression.id) this.#follow(binding);
    }
  }

  #examine(file: SourceFile, expressions: readonly Expression[]): void {
    const mentions = this.byFile.get(file) ?? [];
    this.byFile.set(file, mentions);
    for (const expression of expressions) {
      const holders = holdersOf(expression);
      if (holders.length === 0 && !this.#isWanted(expression)) continue;
      const meaning = this.#meaningOfPath(
        expression,
        useOf(expression),
        holders.some((each) => each.isAlias),
      );
      mentions.push({ expression, meaning, holders });
      if (meaning !== "named" && meaning !== "held") continue;
      // A copy of a variable's value is not the variable, but calling a lasting copy of a computed one calls it.
      const isComputed = this.#target.value?.kind === "call" && !this.#target.is(Flag.local);
      for (const holder of holders) {
        const isFollowed = !this.#target.isVariable || holder.isAlias || this.#isExport(holder);
        if (isFollowed || (isComputed && !holder.is(Flag.local))) this.#follow(holder);
      }
    }
  }

  /** An import brings both the type and the value of its name. */
  #meaningOfPath(path: Expression, use: Use, isImported: boolean, steps = 0): Meaning {
    const { evaluator } = this.#resolver;
    const meaning = this.meaningOf(
      use === useOf(path) ? evaluator.denote(path) : evaluator.denoteAs(path, use),
      use,
      steps,
    );
    if (!isImported || meaning === "named" || use === "type") return meaning;
    return this.meaningOf(evaluator.denoteAs(path, "type"), "type", steps) === "named" ? "named" : meaning;
  }

  meaningOf(denoted: Value, use: Use, steps = 0): Meaning {
    let meaning: Meaning = "other";
    for (const option of optionsOf(denoted)) {
      if (option.is === "unknown" && meaning === "other") meaning = "unknown";
      if (option.is !== "defined") continue;
      for (const definition of option.definitions) {
        if (principalOf(this.#codebase, definition) === this.#target) return "named";
        const held = steps < MAX_ALIAS_STEPS && this.#heldBy(definition, use, steps);
        if (held === "named" && this.#isExport(definition)) return "named";
        if (held) meaning = "held";
      }
    }
    return meaning;
  }

  #heldBy(holder: Definition, use: Use, steps: number): Meaning | undefined {
    if (holder.kind === "type") {
      const aliased = holder.type && definitionOf(this.#resolver.types.evaluate(holder.type));
      return aliased && principalOf(this.#codebase, aliased) === this.#target ? "held" : undefined;
    }
    if (this.#isSetToTarget(holder)) return "named";
    if (!holder.isVariable || (this.#target.isVariable && !this.#isExport(holder))) return undefined;
    return pathsIn(holder.value)
      .map((path) => this.#meaningOfPath(path, use, false, steps + 1))
      .find((meaning) => meaning === "named" || meaning === "held");
  }

  /** `module.exports = a` and the members of `module.exports = { a }` are variables only in form. */
  #isExport(holder: Definition): boolean {
    return holder.is(Flag.hidden) || (holder.parent?.kind === "object" && holder.parent.is(Flag.hidden));
  }
}
