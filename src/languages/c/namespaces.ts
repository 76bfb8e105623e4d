// The one table of names that all files share, by namespace. The global namespace has the key "".
import { type Definition, Flag, NO_DEFINITIONS, type Scope, type SourceFile } from "../../native/facts/index.ts";
import { joinKey } from "../../resolve/declarations.ts";
import { cached } from "../../resolve/memo.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import type { Visibility } from "./visibility.ts";

type ByFile = Map<SourceFile, Definition[]>;

/** A plain enum and a nameless union put their members in the scope around them. */
export const lendsMembers = (definition: Definition) =>
  definition.kind === "enum" ? definition.form !== "scoped" : definition.hasMembers && definition.form === "inline";

export const outerKey = (key: string) => key.slice(0, Math.max(0, key.lastIndexOf(".")));

export class Namespaces {
  readonly #resolver: Resolver;
  readonly #visibility: Visibility;

  constructor(resolver: Resolver, visibility: Visibility) {
    this.#resolver = resolver;
    this.#visibility = visibility;
  }

  /** Nameless and inline namespaces have the key of the one around them. */
  readonly keyOf = cached((namespace: Definition): string => {
    const outer = this.#keyAround(namespace) ?? "";
    return namespace.name && namespace.form !== "inline" ? joinKey(outer, namespace.name) : outer;
  });

  /** Undefined for a class, a function or a block. */
  keyOfScope(scope: Scope): string | undefined {
    if (scope.id === 0) return "";
    return scope.owner?.kind === "namespace" ? this.keyOf(scope.owner) : undefined;
  }

  /** The namespace that a definition is written in, with what `namespace a::b` puts before its name. */
  #keyAround(definition: Definition): string | undefined {
    const { scope } = definition;
    const key = scope.owner && lendsMembers(scope.owner) ? this.#keyAround(scope.owner) : this.keyOfScope(scope);
    if (key === undefined || !definition.hasOwner) return key;
    return definition.kind === "namespace" ? joinKey(key, definition.owner!.path?.join(".") ?? "") : undefined;
  }

  readonly #table = cached((name: string) => {
    const { declarations, family } = this.#resolver;
    const table = new Map<string, ByFile>();
    for (const each of [...declarations.all(name), ...(family.prelude?.declarations(name) ?? [])]) {
      const key = each.is(Flag.hidden) ? undefined : this.#keyAround(each);
      if (key === undefined) continue;
      const byFile = table.get(key) ?? table.set(key, new Map()).get(key)!;
      (byFile.get(each.file) ?? byFile.set(each.file, []).get(each.file)!).push(each);
    }
    return table;
  });

  /** From every file, seen or not. */
  all(key: string, name: string): readonly Definition[] {
    const byFile = this.#table(name).get(key);
    return byFile ? [...byFile.values()].flat() : NO_DEFINITIONS;
  }

  /** From the file and those that it includes, or else from the prelude. */
  visible(key: string, name: string, from: SourceFile): readonly Definition[] {
    const byFile = this.#table(name).get(key);
    if (!byFile) return NO_DEFINITIONS;
    if (byFile.size === 1 && byFile.has(from)) return byFile.get(from)!;
    const seen = this.#visibility.seenBy(from);
    const found: Definition[] = [];
    for (const file of byFile.size <= seen.size ? byFile.keys() : seen) {
      if (seen.has(file)) found.push(...(byFile.get(file) ?? NO_DEFINITIONS));
    }
    return found.length > 0 ? found : (byFile.get(this.#resolver.family.prelude!) ?? NO_DEFINITIONS);
  }

  /** The `using namespace` directives that hold for a file within a namespace. */
  directives(key: string, from: SourceFile): readonly Definition[] {
    return from.language === "c" ? NO_DEFINITIONS : (this.#directivesFor(from).get(key) ?? NO_DEFINITIONS);
  }

  readonly #directivesFor = cached((from: SourceFile) => {
    const byKey = new Map<string, Definition[]>();
    for (const file of this.#visibility.seenBy(from)) {
      for (const directive of this.#directivesIn(file)) {
        const key = this.keyOfScope(directive.scope);
        if (key !== undefined) byKey.set(key, [...(byKey.get(key) ?? []), directive]);
      }
    }
    return byKey;
  });

  readonly #directivesIn = cached((file: SourceFile) => file.definitionsOfKind(["wildcard"]));
}
