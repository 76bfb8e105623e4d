// A package is the files of one folder that share a package clause. Looking a name up loads only that folder.
import type { Project } from "../../index/project.ts";
import { type Definition, type Expression, NO_DEFINITIONS, type SourceFile } from "../../native/facts/index.ts";
import { groupByName } from "../../native/facts/scope.ts";
import { cached } from "../../resolve/memo.ts";
import { UNKNOWN, type Value, defined, outside } from "../../resolve/values.ts";
import { Builds, isTestFile } from "./builds.ts";
import { Modules } from "./modules.ts";

const keyOf = (folder: string, name: string) => `${folder}:${name}`;
const isDeclared = ({ kind, hasOwner }: Definition) => !hasOwner && !["import", "wildcard", "package"].includes(kind);

/** The name that a package from outside has by convention: `yaml` for `gopkg.in/yaml.v3` or `x/go-yaml/v3`. */
const conventionalName = (importPath: string) =>
  /(\w+)\W*$/.exec(importPath.replace(/[./]v\d+$|[.-]go$/, ""))?.[1] ?? importPath;

export class Packages {
  readonly builds = new Builds();
  readonly #project: Project;
  readonly #modules: Modules;

  constructor(project: Project) {
    this.#project = project;
    this.#modules = new Modules(project);
  }

  readonly #nameOf = cached(
    (file: SourceFile) => file.top.definitions.find(({ kind }) => kind === "package")?.name ?? "",
  );
  readonly keyOf = cached((file: SourceFile) => keyOf(file.folder, this.#nameOf(file)));

  readonly #sourcesIn = cached((folder: string) =>
    this.#project.filesIn(folder).flatMap((path) => (/\.go$/i.test(path) && this.#project.source(path)) || []),
  );

  readonly #filesOf = cached((key: string) =>
    this.#sourcesIn(key.slice(0, key.lastIndexOf(":"))).filter((file) => this.keyOf(file) === key),
  );

  /** The files that importing a package loads, in some build. */
  readonly importedFiles = cached((key: string) =>
    this.#filesOf(key).filter(
      (file) => !isTestFile(file) && !this.builds.isScript(file) && !/(?:^|\/)[_.][^/]*$/.test(file.path),
    ),
  );

  /** A folder may also hold external tests, and scripts in package main. */
  readonly #importableIn = cached((folder: string): Value => {
    const keys = [...new Set(this.#sourcesIn(folder).map(this.keyOf))];
    const loadable = keys.filter((key) => this.importedFiles(key).length > 0);
    const key =
      loadable.find((each) => this.importedFiles(each).some((file) => this.builds.includes(file))) ?? loadable[0];
    return key === undefined ? UNKNOWN : { is: "namespace", key };
  });

  imported({ name, file }: Expression): Value {
    const location = file.isOutside ? "outside" : this.#modules.locate(name, file.folder);
    if (location === "outside") return outside(name);
    return location === "missing" ? UNKNOWN : this.#importableIn(location.folder);
  }

  /** What a file's imports bind where they write no name. */
  readonly #importsOf = cached((file: SourceFile) => {
    const byName = new Map<string, Value>();
    for (const specifier of file.expressions(["import"]).filter(({ detail }) => detail === "unnamed")) {
      const value = this.imported(specifier);
      if (value.is === "namespace") byName.set(value.key.slice(value.key.lastIndexOf(":") + 1), value);
      // `k8s.io/api/core/v1` is called v1 and `math/rand/v2` rand. A known name prevails over these guesses.
      const guesses =
        value.is === "namespace" ? [] : [conventionalName(specifier.name), specifier.name.split("/").at(-1)!];
      for (const name of guesses) if (!byName.has(name)) byName.set(name, value);
    }
    return byName;
  });

  readonly #declaredIn = cached((key: string) =>
    groupByName(this.#filesOf(key).flatMap((file) => file.top.definitions.filter(isDeclared))),
  );

  /** A name in a file's outermost scope that the file does not define itself. */
  around(file: SourceFile, name: string): Value | undefined {
    return (file.isOutside ? undefined : this.member(this.keyOf(file), name, file)) ?? this.#importsOf(file).get(name);
  }

  member(key: string, name: string, from: SourceFile): Value | undefined {
    const declared = this.#declaredIn(key).get(name);
    const visible = declared?.filter(({ file }) => isTestFile(from) || !isTestFile(file));
    return visible?.length ? defined(this.builds.twinsFor(visible, from)) : undefined;
  }

  /** By the name of the receiver's type, and then by their own. */
  readonly #methodsIn = cached((key: string) => {
    const byType = new Map<string, Definition[]>();
    for (const method of this.#filesOf(key).flatMap((file) => file.top.definitions.filter((each) => each.hasOwner))) {
      const written = method.owner!.kind === "cast" ? method.owner!.operand.name : method.owner!.name;
      const type = this.#declaredIn(key).get(written)?.[0];
      const isAlias = type?.kind === "type" && type.form !== "distinct" && type.type?.kind === "name";
      const typeName = isAlias ? type.type.name : written;
      if (!byType.has(typeName)) byType.set(typeName, []);
      byType.get(typeName)!.push(method);
    }
    return new Map([...byType].map(([typeName, methods]) => [typeName, groupByName(methods)]));
  });

  /** The methods that are declared with this type as their receiver. */
  methodsOf(type: Definition): ReadonlyMap<string, readonly Definition[]> {
    const canHaveAny = type.scope.id === 0 && !type.file.isOutside;
    return (canHaveAny ? this.#methodsIn(this.keyOf(type.file)).get(type.name) : undefined) ?? NO_METHODS;
  }
}

const NO_METHODS: ReadonlyMap<string, typeof NO_DEFINITIONS> = new Map();
