// The namespaces and usings that a place sees, from the innermost out.
import { type Definition, type Expression, Flag, type Scope, type SourceFile } from "../../native/facts/index.ts";
import { joinKey } from "../../resolve/declarations.ts";
import { cached } from "../../resolve/memo.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import { UNKNOWN, type Value, defined, outside } from "../../resolve/values.ts";
import { best, preferring, sharedFolders } from "../nearness.ts";
import { projectsIn } from "./projects.ts";

export interface Level {
  /** The namespace whose own types it sees. */
  readonly key: string;
  /** Those that its usings open, and the types that `using static` does. */
  readonly opened: readonly string[];
  readonly statics: readonly (() => Value)[];
  readonly aliases: ReadonlyMap<string, () => Value>;
}

/** How many type arguments a name has; undefined for some number. */
export type Arity = number | undefined;

export const fileNamespaceOf = ({ top }: SourceFile) =>
  top.definitions.find(({ kind, name }) => kind === "package" && name !== "global using")?.name ?? "";

/** `a.b`, `a` and the global namespace. */
function outwardFrom(key: string): string[] {
  const segments = key === "" ? [] : key.split(".");
  return [...segments.map((_, index) => segments.slice(0, segments.length - index).join(".")), ""];
}

function namespaceAround(from: Scope): Scope {
  let scope = from;
  while (scope.parent && scope.owner?.kind !== "namespace") scope = scope.parent;
  return scope;
}

const isUsing = (each: Definition) => each.kind === "wildcard" || each.kind === "import" || each.kind === "type";

export class Namespaces {
  readonly #resolver: Resolver;
  readonly projects: ReturnType<typeof projectsIn>;

  constructor(resolver: Resolver) {
    this.#resolver = resolver;
    this.projects = projectsIn(resolver.project);
  }

  hasArity(generic: Definition, arity: Arity): boolean {
    const { length } = this.#resolver.types.parametersOf(generic);
    return arity === undefined ? length > 0 : length === arity;
  }

  /** Of twins, the one in the file's own project, or else the nearest. If that leaves several, it is unknown. */
  typeIn(keys: readonly string[], name: string, arity: Arity, from: SourceFile): Value | undefined {
    const { declarations } = this.#resolver;
    const { projectOf } = this.projects;
    const twins = keys
      .flatMap((key) => declarations.under(key, name))
      .filter((each) => each.hasMembers && this.hasArity(each, arity));
    if (twins.length === 0) return undefined;
    const own = preferring(twins, ({ file }) => projectOf(file.folder) === projectOf(from.folder));
    const nearest = best(own, ({ file }) => (file === from ? Infinity : sharedFolders(file.path, from.path)));
    const homes = new Set(nearest.map((each) => declarations.canonical(each)));
    return homes.size === 1 ? defined([...homes]) : UNKNOWN;
  }

  /** The namespaces that a dotted name may be, from a scope. */
  keysFor(written: string, scope: Scope): string[] {
    return outwardFrom(this.#keyAt(scope)).map((key) => joinKey(key, written));
  }

  #keyAt(from: Scope): string {
    return this.#resolver.declarations.namespaceKeyOf(namespaceAround(from)) ?? "";
  }

  /** The namespaces that a using directive opens. */
  openedBy({ path, scope }: Expression): string[] {
    return path ? this.keysFor(path.join("."), scope) : [];
  }

  readonly #globalUsings = cached((folder: string) =>
    this.#resolver
      .filesWith("global using", "declared")
      .filter((file) => this.projects.areTogether(file.folder, folder))
      .flatMap(({ top }) => top.definitions.filter((each) => isUsing(each) && each.is(Flag.exported))),
  );

  #level(key: string, usings: readonly Definition[]) {
    const { evaluator } = this.#resolver;
    const meaning = (using: Definition) => () => (using.value ? evaluator.evaluate(using.value) : defined([using]));
    const wildcards = usings.filter(({ kind }) => kind === "wildcard");
    return {
      key,
      opened: [...new Set(wildcards.flatMap((each) => (each.is(Flag.static) ? [] : this.openedBy(each.value!))))],
      statics: wildcards.filter((each) => each.is(Flag.static)).map(meaning),
      aliases: new Map(
        usings.flatMap((each) => (each.kind === "wildcard" ? [] : [[each.name, meaning(each)] as const])),
      ),
    };
  }

  #levelsOfFile(file: SourceFile): Level[] {
    if (file.isOutside) return [];
    const key = fileNamespaceOf(file);
    const start = file.top.definitions.find(({ kind, name }) => kind === "package" && name === key)?.start ?? Infinity;
    const usings = file.top.definitions.filter((each) => isUsing(each) && !each.is(Flag.exported));
    const global = this.#level("", [
      ...this.#globalUsings(file.folder),
      ...usings.filter((each) => each.start < start),
    ]);
    for (const { path, alias, isStatic } of this.projects.usingsOf(file.folder)) {
      const meaning = () =>
        this.typeIn([path.slice(0, -1).join(".")], path.at(-1)!, 0, file) ?? outside(path.join("."));
      if (alias) global.aliases.set(alias, meaning);
      else if (isStatic) global.statics.push(meaning);
      else global.opened.push(path.join("."));
    }
    return [
      ...this.#nested(
        key,
        "",
        usings.filter((each) => each.start > start),
      ),
      global,
    ];
  }

  /** `namespace a.b` is two levels, and its usings belong to the inner. */
  #nested(key: string, outer: string, usings: readonly Definition[]): Level[] {
    const keys = outwardFrom(key).filter((each) => each.length > outer.length);
    return keys.map((each, index) => this.#level(each, index === 0 ? usings : []));
  }

  readonly #levelsOf = cached((scope: Scope): readonly Level[] => {
    if (!scope.parent) return this.#levelsOfFile(scope.file);
    const own = this.#nested(this.#keyAt(scope), this.#keyAt(scope.parent), scope.definitions.filter(isUsing));
    return [...own, ...this.levelsAt(scope.parent)];
  });

  levelsAt(from: Scope): readonly Level[] {
    return this.#levelsOf(namespaceAround(from));
  }
}
