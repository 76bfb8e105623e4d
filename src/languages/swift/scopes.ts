// What a bare name means, where Swift's scopes differ from the resolver's.
import type { Definition, Expression, Scope, SourceFile } from "../../native/facts/index.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import type { Use } from "../../resolve/rules.ts";
import { type Value, defined } from "../../resolve/values.ts";
import { best, sharedFolders } from "../nearness.ts";
import { forUse, isFunction } from "./extensions.ts";
import type { Modules } from "./modules.ts";

/** The types that an extension names before its body are not looked for among the members that it adds. */
const isInHeading = ({ scope: { owner }, start }: Expression) =>
  owner?.kind === "extension" && [owner.owner, ...owner.supertypes].some((each) => each && start <= each.start);

/** What `if let` binds is not in scope after its `else`. */
const endsBefore = ({ scope }: Definition, name: Expression) =>
  scope.file === name.file && scope.named("else").some(({ start }) => start < name.start);

export class Scopes {
  readonly #resolver: Resolver;
  readonly #modules: Modules;

  constructor(resolver: Resolver, modules: Modules) {
    this.#resolver = resolver;
    this.#modules = modules;
  }

  /** Functions overload across modules. Of anything else the first module's is meant, and of twins there the nearest. */
  topLevel(name: string, use: Use, from: SourceFile, keys = this.#modules.seenFrom(from)): Value | undefined {
    const { declarations, names } = this.#resolver;
    const modules = this.#modules;
    const byModule = keys.map((key) =>
      names.fitting(declarations.under(key, name), use, (each) => modules.isAccessible(each, from)),
    );
    const first = byModule.find((each) => each.length > 0);
    if (!first) return undefined;
    if (first.every(isFunction)) return defined(byModule.flat().filter(isFunction));
    return defined(
      forUse(
        best(first, ({ file }) => sharedFolders(file.path, from.path)),
        use,
      ),
    );
  }

  /** A top-level definition, or a module that the file imports. */
  inFile(file: SourceFile, name: string, use: Use): Value | undefined {
    if (file.isOutside) return undefined;
    const specifier = file.top.wildcards.find(({ value }) => value?.name === name)?.value;
    return this.topLevel(name, use, file) ?? (specifier && this.#modules.imported(specifier));
  }

  lookup(name: Expression, use: Use, standard: () => Value): Value {
    const { names } = this.#resolver;
    const { file } = name;
    const from = (scope: Scope) =>
      names.lexical(name.name, scope, name.start, use) ?? names.global(name.name, file, use);
    let found = isInHeading(name) ? from(file.top) : standard();
    while (found.is === "defined" && endsBefore(found.definitions[0]!, name))
      found = from(found.definitions[0]!.scope.parent!);
    // In an extension of an alias for something outside, that seems to have every name.
    if (found.is === "outside" && found.name !== name.name) found = from(file.top);
    // A file's own top-level function is one overload among its module's.
    const isOwn = found.is === "defined" && found.definitions[0]!.scope === file.top && !file.isOutside;
    return (isOwn && this.topLevel(name.name, use, file)) || found;
  }
}
