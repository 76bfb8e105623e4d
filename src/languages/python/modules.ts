// From a dotted name to a module, and from a module to the names that it gives.
import { basename } from "node:path";
import type { Project } from "../../index/project.ts";
import { type Expression, Flag, type SourceFile } from "../../native/facts/index.ts";
import type { Import } from "../../resolve/imports.ts";
import { cached } from "../../resolve/memo.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import type { Use } from "../../resolve/rules.ts";
import { UNKNOWN, type Value, outside } from "../../resolve/values.ts";
import { declaredRoots, parentOf, within } from "./source-roots.ts";
import { STANDARD_MODULES } from "./standard-library.ts";

const MODULE_ENDINGS = ["/__init__.py", ".py", "/__init__.pyi", ".pyi", ".pyw"];
/** Starts the key of the namespace that holds what `from file import *` takes. */
const STAR = "\0";
/** Separates the folders in the key of a namespace package. */
const FOLDERS = "\n";

const isPackageFile = (file: SourceFile) => /(^|\/)__init__\.pyi?$/.test(file.path);

export class Modules {
  readonly #resolver: Resolver;
  readonly #project: Project;
  #declared: Map<string, string[]> | undefined;

  constructor(resolver: Resolver) {
    this.#resolver = resolver;
    this.#project = resolver.project;
  }

  /** The value of an `import` expression. */
  valueOf(specifier: Expression): Value {
    const found = this.#find(specifier);
    return specifier.detail === "star" && found.is === "module"
      ? { is: "namespace", key: STAR + found.file.path }
      : found;
  }

  #find({ name, file }: Expression): Value {
    const dots = /^\.*/.exec(name)![0].length;
    const segments = name.slice(dots).match(/[^.\s\\]+/g) ?? [];
    if (dots > 0) {
      const folders = file.folder === "" ? [] : file.folder.split("/");
      if (dots - 1 > folders.length) return UNKNOWN;
      return this.#at([[...folders.slice(0, folders.length - dots + 1), ...segments].join("/")]) ?? UNKNOWN;
    }
    const [top = "", ...rest] = segments;
    const homes = this.#homesFrom(file.folder)(top).filter((home) => `${home}.py` !== file.path);
    const found = this.#at(homes.map((home) => rest.reduce(within, home)));
    // A missing part of the project's own package is not from outside.
    return found ?? (homes.some((home) => this.#isPackage(home)) ? UNKNOWN : outside(segments.join(".")));
  }

  /** The first module at one of these paths without an ending, or else the namespace package that they make up. */
  #at(paths: readonly string[]): Value | undefined {
    for (const path of paths) {
      const found = this.#fileAt(path);
      if (!found) continue;
      const file = this.#project.source(found);
      return file ? { is: "module", file } : UNKNOWN;
    }
    const folders = paths.filter((path) => path === "" || this.#project.hasFolder(path));
    return folders.length > 0 ? { is: "namespace", key: folders.join(FOLDERS) } : undefined;
  }

  readonly #fileAt = cached((path: string) =>
    MODULE_ENDINGS.map((ending) => (path + ending).replace(/^\//, "")).find((each) => this.#project.has(each)),
  );

  #isPackage(folder: string): boolean {
    return this.#project.has(within(folder, "__init__.py")) || this.#project.has(within(folder, "__init__.pyi"));
  }

  /** The folders that code in a folder may have on its search path, nearest first. */
  readonly #rootsAround = cached((folder: string): readonly string[] => {
    const declared = (this.#declared ??= declaredRoots(this.#project)).get(folder) ?? [];
    const own = this.#isPackage(folder) ? [] : [folder, ...declared, within(folder, "src")];
    return [...new Set([...own, ...declared, ...(folder === "" ? [] : this.#rootsAround(parentOf(folder)))])];
  });

  #isInPackage(folder: string): boolean {
    return this.#isPackage(folder) || (folder !== "" && this.#isInPackage(parentOf(folder)));
  }

  /** The roots of all the workspace's distributions that have a top-level name. */
  readonly #installedRoots = cached((top: string) =>
    [...this.#declared!.values()].flat().filter((root) => this.#exists(within(root, top))),
  );

  #exists(path: string): boolean {
    return this.#fileAt(path) !== undefined || this.#project.hasFolder(path);
  }

  /** Where code in a folder may find a top-level name, as paths without an ending. */
  readonly #homesFrom = cached((folder: string) =>
    cached((top: string): readonly string[] => {
      const around = this.#rootsAround(folder);
      // A standard module yields only to a real module on the path, which a folder inside a package never is on.
      const isStandard = STANDARD_MODULES.has(top);
      const roots = isStandard
        ? around.filter((root) => !this.#isInPackage(root) && this.#fileAt(within(root, top)))
        : [...around, ...this.#installedRoots(top)];
      const homes = [...new Set(roots)].map((root) => within(root, top)).filter((home) => this.#exists(home));
      if (this.#isPackage("") && top === basename(this.#project.root)) homes.unshift("");
      // A regular package or module hides the rest; namespace packages add up.
      const regular = homes.find((home) => this.#fileAt(home));
      return regular === undefined ? homes : [regular];
    }),
  );

  memberOfNamespace(key: string, name: string, use: Use, from: SourceFile): Value | undefined {
    if (!key.startsWith(STAR)) return this.#at(key.split(FOLDERS).map((folder) => within(folder, name)));
    const file = this.#project.source(key.slice(STAR.length))!;
    // The importer has the name from elsewhere if this module took it from there.
    if (this.#takesFrom(file, name, from)) return undefined;
    const { listed, isComplete } = this.#publicNames(file);
    const standard = () => this.#resolver.names.exported(file.top, name, use);
    if (listed.has(name)) return this.memberOfModule(file, name, standard);
    return isComplete || name.startsWith("_") ? undefined : standard();
  }

  /** The names in `__all__`, and whether it is written as one plain list. */
  readonly #publicNames = cached((file: SourceFile) => {
    const [list, ...others] = file.top.named("__all__");
    const names = list ? file.expressions(["name"]) : [];
    const isPlain = others.length === 0 && list?.value?.kind === "tuple";
    const isExtended = names.some(({ name }) => name === "__all__") || file.expressions(["member"], "__all__")[0];
    return {
      listed: new Set(names.filter((each) => each.is(Flag.exported)).map(({ name }) => name)),
      isComplete: isPlain && !isExtended && list.value.arguments.every(({ kind }) => kind === "name"),
    };
  });

  /** A package's own names come before its submodules. */
  memberOfModule(file: SourceFile, name: string, own: () => Value | undefined): Value | undefined {
    if (!isPackageFile(file)) return own();
    const submodule = () => this.#at([within(file.folder, name)]);
    return this.#takesFrom(file, name, file) ? submodule() : (own() ?? submodule());
  }

  /** Whether `file` says `from origin import name`. */
  #takesFrom(file: SourceFile, name: string, origin: SourceFile): boolean {
    return file.top.named(name).some(({ kind, value }) => {
      const isNamed = kind === "import" && value?.kind === "member" && value.name === name;
      const source = isNamed ? this.#resolver.evaluator.denote(value.operand) : UNKNOWN;
      return source.is === "module" && source.file === origin;
    });
  }

  /** The module that an import names, and the submodules that it takes from it. */
  filesOf({ expression, bindings }: Import): string[] {
    const source = this.#find(expression);
    const folders = source.is === "namespace" ? source.key.split(FOLDERS) : [];
    if (source.is === "module" && isPackageFile(source.file)) folders.push(source.file.folder);
    const submodules = bindings.flatMap(({ value }) => {
      if (value?.kind !== "member") return [];
      const path = folders.map((folder) => this.#fileAt(within(folder, value.name))).find(Boolean);
      return path && this.#resolver.evaluator.denote(value).is === "module" ? path : [];
    });
    return source.is === "module" ? [source.file.path, ...submodules] : submodules;
  }
}
