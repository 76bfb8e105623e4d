// From the name of a class, function or constant to its definition. A file's declaration says which namespace it is in.
import { groupBy } from "../../group-by.ts";
import { type Definition, type Expression, Flag, type Scope, type SourceFile } from "../../native/facts/index.ts";
import { foldCase } from "../../resolve/declarations.ts";
import { cached } from "../../resolve/memo.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import type { Use } from "../../resolve/rules.ts";
import { type Value, defined, outside } from "../../resolve/values.ts";
import { best, preferring, sharedFolders } from "../nearness.ts";
import { isAutoloaded } from "./composer.ts";

/** Where something is written. */
type Place = Pick<Expression, "scope" | "start">;

/** The part of a file that one `namespace` governs. Its name is empty or ends in a backslash. */
interface Region {
  name: string;
  start: number;
  /** By use and name. */
  imports: Map<string, Definition>;
}

const keyOf = (name: string, use: Use) => `${use} ${use === "value" ? name : foldCase(name)}`;

/** What a definition at the top of a namespace, or an import of one, is for. */
export function useFor(definition: Definition): Use | undefined {
  if (definition.kind === "import")
    return definition.is(Flag.static) ? "call" : definition.is(Flag.constant) ? "value" : "type";
  if (definition.hasMembers) return "type";
  return definition.kind === "function" ? "call" : definition.kind === "constant" ? "value" : undefined;
}

function regionsOf({ top }: SourceFile): Region[] {
  const regions: Region[] = [{ name: "", start: 0, imports: new Map() }];
  const inOrder = top.definitions.flatMap((each) =>
    each.kind === "namespace" ? [each, ...each.body!.definitions] : each,
  );
  for (const each of inOrder) {
    const { kind, name, start } = each;
    if (kind === "import") regions.at(-1)!.imports.set(keyOf(name, useFor(each)!), each);
    if (kind === "namespace" || kind === "package")
      regions.push({ name: name && `${name}\\`, start, imports: new Map() });
  }
  return regions;
}

/** The whole name that an import stands for. */
export function importedName(path: Expression): string {
  return path.kind === "member" ? `${importedName(path.operand)}\\${path.name}` : path.name;
}

export class Namespaces {
  readonly #resolver: Resolver;
  readonly #regionsOf = cached(regionsOf);

  constructor(resolver: Resolver) {
    this.#resolver = resolver;
  }

  #regionAt({ scope, start }: Place): Region {
    return this.#regionsOf(scope.file).findLast((region) => region.start <= start)!;
  }

  #fullNameOf(definition: Definition): string {
    return definition.form === "define" ? definition.name : this.#regionAt(definition).name + definition.name;
  }

  /** The project's top-level definitions with a last segment, by use and whole name. */
  readonly #endingIn = cached((folded: string) => {
    const isAtTop = (each: Definition) => each.name.length === folded.length && useFor(each) && each.kind !== "import";
    const definitions = this.#resolver
      .filesWith(folded, "defined")
      .flatMap(({ top }) => [top, ...top.definitions.flatMap((each) => (each.kind === "namespace" ? each.body! : []))])
      .flatMap((scope) => scope.definitions.filter(isAtTop));
    return groupBy(definitions, (each) => keyOf(this.#fullNameOf(each), useFor(each)!));
  });

  /** What a whole name means. Of twins, the one that Composer would load, or else the nearest. */
  find(fullName: string, use: Use, from: SourceFile): Value | undefined {
    const { project, types } = this.#resolver;
    const name = fullName.slice(fullName.lastIndexOf("\\") + 1);
    const builtin = name === fullName ? types.prelude(name, use) : undefined;
    const twins = builtin || from.isOutside ? undefined : this.#endingIn(foldCase(name)).get(keyOf(fullName, use));
    if (!twins) return builtin;
    const loaded = preferring(twins, ({ file }) => file === from || isAutoloaded(project, fullName, file.path));
    return defined(best(loaded, ({ file }) => (file === from ? Infinity : sharedFolders(file.path, from.path))));
  }

  /** The whole name of a namespace, with its final backslash. */
  expand(written: string, at: Expression): string {
    if (at.is(Flag.exported)) return written;
    const { name, imports } = this.#regionAt(at);
    const first = written.slice(0, written.indexOf("\\"));
    const imported = at.is(Flag.internal) ? undefined : imports.get(keyOf(first, "type"))?.value;
    return imported ? importedName(imported) + written.slice(first.length) : name + written;
  }

  /** The meaning of a name that is no variable. Only in a doc comment does it hold a namespace. */
  lookup(written: Expression, use: Use): Value {
    const { name, file } = written;
    const named = (fullName: string) => this.find(fullName, use, file) ?? outside(fullName);
    if (written.is(Flag.exported | Flag.imported)) return named(name);
    if (name.includes("\\")) return named(this.expand(name, written));
    const region = this.#regionAt(written);
    if (written.is(Flag.internal)) return named(region.name + name);
    const imported = region.imports.get(keyOf(name, use))?.value;
    if (imported) return named(importedName(imported));
    // Functions and constants fall back to the global namespace, and classes do not.
    const own = this.#local(name, use, written.scope) ?? this.find(region.name + name, use, file);
    return own ?? named(use === "type" ? region.name + name : name);
  }

  /** A function or class that is declared inside a function. The index does not list it. */
  #local(name: string, use: Use, from: Scope): Value | undefined {
    for (let scope: Scope | undefined = from; scope; scope = scope.parent) {
      const found = scope.owner?.isCallable ? scope.named(name).filter((each) => useFor(each) === use) : [];
      if (found.length > 0) return defined(found);
    }
    return undefined;
  }
}
