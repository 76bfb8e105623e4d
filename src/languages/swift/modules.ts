// Imports, and which definitions a file can see. A module's files share one namespace.
import { type Definition, type Expression, Flag, type SourceFile } from "../../native/facts/index.ts";
import { cached } from "../../resolve/memo.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import { type Value, outside } from "../../resolve/values.ts";
import { best, sharedFolders } from "../nearness.ts";
import { Targets } from "./targets.ts";

export class Modules {
  readonly #resolver: Resolver;
  readonly #targets: Targets;

  constructor(resolver: Resolver) {
    this.#resolver = resolver;
    this.#targets = new Targets(resolver.project);
  }

  keyOf(file: SourceFile): string {
    return this.#targets.of(file.path)[0]!.module;
  }

  /** Of targets with one name the nearest, and of a project and its folder of the same name the folder. */
  #targetNamed(name: string, from: SourceFile) {
    const twins = this.#targets.named(name.split(".")[0]!).sort((a, b) => b.folder.length - a.folder.length);
    return best(twins, ({ module }) => sharedFolders(`${module}/`, from.path))[0];
  }

  imported({ name, file }: Expression): Value {
    const target = this.#targetNamed(name, file);
    return target ? { is: "namespace", key: target.module } : outside(name);
  }

  filesOf({ name, file }: Expression): readonly string[] {
    return this.#targetNamed(name, file)?.paths ?? [];
  }

  #keysOf(imports: readonly Definition[]): string[] {
    return imports.flatMap(({ value, file }) => this.#targetNamed(value!.name, file)?.module ?? []);
  }

  /** The module, and those that it hands on with `@_exported import`, at any distance. */
  readonly #withExported = cached((key: string): string[] => {
    const files = this.#resolver.filesWith("_exported", "mentioned");
    const keys = new Set([key]);
    for (const each of keys) {
      const imports = files.filter((file) => this.keyOf(file) === each).flatMap(({ top }) => top.wildcards);
      for (const next of this.#keysOf(imports.filter((one) => one.is(Flag.exported)))) keys.add(next);
    }
    return [...keys];
  });

  /** The modules whose names a file sees, its own first. */
  readonly seenFrom = cached((file: SourceFile): string[] => [
    ...new Set([this.keyOf(file), ...this.#keysOf(file.top.wildcards)].flatMap(this.#withExported)),
  ]);

  readonly #openedTo = cached((file: SourceFile) => [
    this.keyOf(file),
    ...this.#keysOf(file.top.wildcards.filter(({ form }) => form === "testable")),
  ]);

  /** By its own modifier. `private` counts as `fileprivate`, since a file's extensions share private members. */
  isAccessible(definition: Definition, from: SourceFile): boolean {
    const { file } = definition;
    if (file === from || file.isOutside || from.isOutside || definition.is(Flag.public)) return true;
    if (definition.is(Flag.private)) return false;
    return /\bpackage\s/.test(definition.rawSignature) || this.#openedTo(from).includes(this.keyOf(file));
  }
}
