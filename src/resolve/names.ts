// From a name to its definitions: scopes, imports and wildcards.
import { type Definition, type Expression, Flag, type Scope, type SourceFile } from "../native/facts/index.ts";
import { Part } from "./part.ts";
import { capturesInOrder, reaching } from "./reaching.ts";
import type { Use } from "./rules.ts";
import { UNKNOWN, type Value, defined, outside, union } from "./values.ts";

export const useOf = (expression: Expression): Use =>
  expression.is(Flag.type) ? "type" : expression.is(Flag.called) ? "call" : "value";

export const isPath = ({ kind }: Expression) => kind === "name" || kind === "member" || kind === "import";

const isAlias = (definition: Definition) => definition.isAlias;
const isLexical = (definition: Definition) => !definition.is(Flag.hidden);

export class Names extends Part {
  readonly #aliasTargets = {
    value: this.valueMemo((alias: Definition) => this.#targetOf(alias, "value")),
    call: this.valueMemo((alias: Definition) => this.#targetOf(alias, "call")),
    type: this.valueMemo((alias: Definition) => this.#targetOf(alias, "type")),
  };
  /** For each name being sought through wildcards, the scopes already tried, so that cycles and diamonds end. */
  readonly #wildcardVisits = new Map<string, Set<Scope>>();
  #wildcardDepth = 0;
  #wildcardCuts = 0;

  /** What a `name` expression means. A name that nothing here defines comes from outside. */
  lookup(name: Expression, use: Use): Value {
    const { rules } = this.resolver;
    return rules.lookup ? rules.lookup(name, use, () => this.#lookup(name, use)) : this.#lookup(name, use);
  }

  #lookup(name: Expression, use: Use): Value {
    return this.lexical(name.name, name.scope, name.start, use) ?? this.global(name.name, name.file, use);
  }

  /** Searches the scopes from `from` out to its file's, and their namespaces and wildcard imports. */
  lexical(name: string, from: Scope, position: number, use: Use): Value | undefined {
    const { rules } = this.resolver;
    let inFunction = false;
    for (let scope: Scope | undefined = from; scope; scope = scope.parent) {
      const owner = scope.owner;
      const found =
        (owner?.hasMembers
          ? this.#inType(owner, name, use, scope === from ? position : undefined)
          : this.#inScope(scope, name, use, position, inFunction)) ??
        rules.extraName?.(scope, name, use) ??
        (owner?.hasOwner && rules.implicitSelf ? this.#inOwner(owner, name, use) : undefined) ??
        this.throughWildcards(scope, name, use, isLexical);
      if (found) return found;
      inFunction ||= owner?.isCallable === true;
    }
    return undefined;
  }

  /** For a name that no scope has. */
  global(name: string, from: SourceFile, use: Use): Value {
    const builtin = this.resolver.types.prelude(name, use);
    if (builtin) return builtin;
    const mayBeHidden = from.top.wildcards.some((wildcard) => this.#sourceOf(wildcard).is === "unknown");
    return mayBeHidden ? UNKNOWN : outside(name);
  }

  #inScope(scope: Scope, name: string, use: Use, position: number, inFunction: boolean): Value | undefined {
    const own = this.fitting(scope.named(name), use, isLexical);
    const { declarations } = this.resolver;
    // What a file imports or a function declares hides the namespace; other definitions may be one of its several.
    const hidesNamespace = own[0] !== undefined && (own[0].isAlias || own[0].is(Flag.local));
    const key = hidesNamespace ? undefined : declarations.namespaceKeyOf(scope);
    const shared = key === undefined ? undefined : declarations.inNamespace(key, name, use, scope.file);
    if (shared || own.length === 0) return shared;
    const at = inFunction && !capturesInOrder(own) ? undefined : position;
    return this.follow(reaching(own, at, this.resolver.rules.dynamic === true), use);
  }

  /** A type's members are in scope in its own body, and in its methods where self is implicit. */
  #inType(type: Definition, name: string, use: Use, position: number | undefined): Value | undefined {
    const own = this.fitting(type.body!.named(name), use, isLexical);
    if (own[0]?.kind === "typeParameter") return defined([own[0]]);
    if (this.resolver.rules.implicitSelf)
      return this.resolver.members.implicit(this.resolver.types.selfOf(type), name, use, type.file);
    if (position === undefined || type.kind === "object") return undefined;
    return this.follow(
      reaching(
        own.filter((each) => each.visibleFrom <= position),
        position,
        true,
      ),
      use,
    );
  }

  /** In `void A::f() {…}` the members of A are in scope, and those of whatever A is written in. */
  #inOwner(definition: Definition, name: string, use: Use): Value | undefined {
    const { declarations, members, types } = this.resolver;
    for (let container = declarations.ownerOf(definition); container; container = container.parent) {
      const receiver = container.hasMembers ? types.selfOf(container) : defined([container]);
      const found = members.implicit(receiver, name, use, definition.file);
      if (found) return found;
    }
    return undefined;
  }

  /** What other code gets as `name` from a file or an inline module. */
  exported(scope: Scope, name: string, use: Use): Value | undefined {
    const { rules } = this.resolver;
    const isExported = (definition: Definition) => rules.isExported?.(definition) ?? true;
    const own = this.fitting(scope.named(name), use, isExported);
    const found = this.follow(reaching(own, undefined, rules.dynamic === true), use);
    return found ?? rules.extraName?.(scope, name, use) ?? this.throughWildcards(scope, name, use, isExported);
  }

  throughWildcards(scope: Scope, name: string, use: Use, isVisible: (wildcard: Definition) => boolean) {
    const { wildcards } = scope;
    if (wildcards.length === 0) return undefined;
    if (this.#wildcardDepth >= MAX_WILDCARD_DEPTH) {
      this.#wildcardCuts++;
      return undefined;
    }
    const cutsBefore = this.#wildcardCuts;
    const isOutermost = !this.#wildcardVisits.has(name);
    if (isOutermost) this.#wildcardVisits.set(name, new Set());
    const visited = this.#wildcardVisits.get(name)!;
    if (visited.has(scope)) return undefined;
    visited.add(scope);
    this.#wildcardDepth++;
    let found: Value | undefined;
    try {
      // Where names replace each other the last import wins; elsewhere two of them would be an error.
      for (let index = wildcards.length - 1; index >= 0 && !found; index--) {
        if (!isVisible(wildcards[index]!)) continue;
        const source = this.#sourceOf(wildcards[index]!);
        // Something outside would claim every name.
        if (source.is === "outside" || source.is === "unknown") continue;
        found = this.resolver.members.find(source, name, use, scope.file);
      }
      // The name may lie beyond the limit, so it is not known to be missing.
      return found ?? (isOutermost && this.#wildcardCuts > cutsBefore ? UNKNOWN : undefined);
    } finally {
      this.#wildcardDepth--;
      if (found) visited.delete(scope);
      if (isOutermost) this.#wildcardVisits.delete(name);
    }
  }

  #sourceOf(wildcard: Definition): Value {
    return wildcard.value ? this.#aliasTargets.type.get(wildcard) : UNKNOWN;
  }

  fitting(definitions: readonly Definition[], use: Use, isVisible?: (definition: Definition) => boolean) {
    for (let index = 0; index < definitions.length; index++) {
      if (!this.#fits(definitions[index]!, use, isVisible)) return this.#onlyFitting(definitions, use, isVisible);
    }
    return definitions;
  }

  #fits(definition: Definition, use: Use, isVisible?: (definition: Definition) => boolean): boolean {
    return (
      (isVisible?.(definition) ?? true) && (definition.isAlias || (this.resolver.rules.fits?.(definition, use) ?? true))
    );
  }

  #onlyFitting(definitions: readonly Definition[], use: Use, isVisible?: (definition: Definition) => boolean) {
    return definitions.filter((each) => this.#fits(each, use, isVisible));
  }

  /** The definitions as a value, with imports and aliases replaced by what they name. */
  follow(definitions: readonly Definition[], use: Use): Value | undefined {
    if (definitions.length === 0) return undefined;
    if (!definitions.some(isAlias)) return defined(definitions);
    return definitions.length === 1
      ? this.#aliasTargets[use].get(definitions[0]!)
      : this.#followSeveral(definitions, use);
  }

  #followSeveral(definitions: readonly Definition[], use: Use): Value {
    const direct = definitions.filter((each) => !each.isAlias);
    const values = definitions.filter((each) => each.isAlias).map((alias) => this.#aliasTargets[use].get(alias));
    if (direct.length === 0) return union(values);
    // Unless names replace each other, an import beside a definition is of another kind, a type beside a value.
    return this.resolver.rules.dynamic ? union([...values, defined(direct)]) : defined(direct);
  }

  #targetOf(alias: Definition, use: Use): Value {
    const { value } = alias;
    if (!value) return UNKNOWN;
    const { evaluator } = this.resolver;
    if (isPath(value)) return evaluator.denoteAs(value, use);
    // `export default make()` names no other definition, so it is one itself.
    return value.kind === "definition" || alias.kind === "wildcard" ? evaluator.denote(value) : defined([alias]);
  }
}

const MAX_WILDCARD_DEPTH = 200;
