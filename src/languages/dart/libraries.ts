// A library is a file and its parts. Here are the names that it declares, imports and exports.
import { groupBy } from "../../group-by.ts";
import { type Definition, type Expression, Flag, type SourceFile } from "../../native/facts/index.ts";
import { cached } from "../../resolve/memo.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import { UNKNOWN, type Value, defined, intersection } from "../../resolve/values.ts";

interface Directive {
  target: Value;
  isExport: boolean;
  prefix: string | undefined;
  admits: (name: string) => boolean;
}

const sourceOf = ({ value }: Definition) => (value?.kind === "member" ? value.operand : value);

export class Libraries {
  readonly #resolver: Resolver;

  constructor(resolver: Resolver) {
    this.#resolver = resolver;
  }

  #fileAt(uri: Expression): SourceFile | undefined {
    const target = this.#resolver.rules.module(uri);
    return target.is === "module" ? target.file : undefined;
  }

  /** The library's own file, and then its parts. */
  readonly #unitsOf = cached((library: SourceFile): SourceFile[] => [
    library,
    ...library.expressions(["import"]).flatMap((uri) => (uri.detail === "part" && this.#fileAt(uri)) || []),
  ]);

  /** The file that a part belongs to, by its URI or by its library's name; any other file is its own library. */
  readonly of = cached((file: SourceFile): SourceFile => {
    const owner = file.top.definitions.find(({ kind }) => kind === "package")?.value;
    if (!owner) return file;
    const { project } = this.#resolver;
    const holdsIt = (each: SourceFile | undefined) => each && each !== file && this.#unitsOf(each).includes(file);
    const named = owner.name.endsWith(".dart")
      ? [this.#fileAt(owner)]
      : this.#resolver.filesWith(owner.name, "mentioned");
    // A URI that we cannot follow may still mean a library beside the part.
    const beside = () => project.filesIn(file.folder).map((path) => project.source(path));
    return named.find(holdsIt) ?? beside().find(holdsIt) ?? file;
  });

  readonly #directivesOf = cached((library: SourceFile): Directive[] => {
    const bindings = library.top.definitions.filter(({ kind }) => kind === "import" || kind === "wildcard");
    return [...groupBy(bindings, (each) => sourceOf(each)?.id).values()].map((group) => {
      const named = (form: string) => group.filter((each) => each.form === form).map(({ name }) => name);
      const [shown, hidden] = [named("show"), named("hide")];
      return {
        target: this.#resolver.rules.module(sourceOf(group[0]!)!),
        isExport: group.some((each) => each.is(Flag.exported)),
        prefix: named("prefix")[0],
        admits: (name) => (shown.length === 0 || shown.includes(name)) && !hidden.includes(name),
      };
    });
  });

  /** By name, so that a library of many parts is not searched for each. */
  #declaredIn(library: SourceFile, name: string): readonly Definition[] {
    return this.#topLevel(name).get(library) ?? [];
  }

  readonly #topLevel = cached((name: string) =>
    groupBy(
      this.#resolver.declarations.defined(name).filter(({ scope }) => scope.id === 0),
      ({ file }) => this.of(file),
    ),
  );

  /** What a library gives its importers as `name`, through exports at any distance. */
  exportedBy(library: SourceFile, name: string): Value | undefined {
    return name.startsWith("_") || this.#topLevel(name).size === 0 ? undefined : this.#exports(name)(library);
  }

  readonly #exports = cached((name: string) =>
    cached((start: SourceFile): Value | undefined => {
      const reached = new Set([start]);
      for (const library of reached) {
        const own = this.#declaredIn(library, name);
        if (own.length > 0) return defined(own);
        for (const { target, isExport, admits } of this.#directivesOf(library))
          if (isExport && target.is === "module" && admits(name)) reached.add(target.file);
      }
      return undefined;
    }),
  );

  #through({ target, admits }: Directive, name: string): Value | undefined {
    return target.is === "module" && admits(name) ? this.exportedBy(target.file, name) : undefined;
  }

  readonly #importsOf = cached((library: SourceFile) =>
    this.#directivesOf(library).filter(({ isExport }) => !isExport),
  );

  /** What a name means at the top level of a file. */
  lookup(file: SourceFile, name: string): Value | undefined {
    const library = this.of(file);
    const own = this.#declaredIn(library, name);
    if (own.length > 0) return defined(own);
    const imports = this.#importsOf(library);
    const prefixed = imports.filter(({ prefix }) => prefix === name);
    if (prefixed.length > 0) return intersection(prefixed.map(({ target }) => target));
    const found = imports.map((each) => each.prefix === undefined && this.#through(each, name)).find(Boolean);
    // A part whose library is missing may mean anything of the project's.
    const isOrphan = library.top.definitions.some(({ kind }) => kind === "package");
    return found || (isOrphan && this.#topLevel(name).size > 0 ? UNKNOWN : undefined);
  }

  /** An extension applies in its own library, and wherever it is imported, with a prefix too. */
  isInScope(extension: Definition, from: SourceFile): boolean {
    const library = this.of(from);
    if (this.of(extension.file) === library) return true;
    return this.#importsOf(library).some((directive) => {
      const found = extension.name ? this.#through(directive, extension.name) : undefined;
      return found?.is === "defined" && found.definitions.includes(extension);
    });
  }
}
