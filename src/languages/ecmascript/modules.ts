// What importing a file gives, where ES modules and CommonJS meet.
import { type Definition, type Expression, Flag, type SourceFile } from "../../native/facts/index.ts";
import { cached } from "../../resolve/memo.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import type { Use } from "../../resolve/rules.ts";
import { UNKNOWN, type Value, defined, definitionOf, outside } from "../../resolve/values.ts";
import { isClassicScript } from "../formats/components.ts";
import { Links, isLink } from "../formats/links.ts";
import { type Found, createFileFinder } from "./specifiers.ts";

const WHOLE_EXPORT = "module.exports";

export class Modules {
  readonly links: Links;
  readonly #resolver: Resolver;
  readonly #findFile: ReturnType<typeof createFileFinder>;

  constructor(resolver: Resolver) {
    this.#resolver = resolver;
    this.#findFile = createFileFinder(resolver.project);
    this.links = new Links(resolver.project);
  }

  find(specifier: Expression): Found {
    if (isLink(specifier)) return this.links.find(specifier);
    return this.#findFile(specifier.name, specifier.file, specifier.detail === "require");
  }

  imported(specifier: Expression): Value {
    const found = this.find(specifier);
    if (found === "outside") return outside(specifier.name.replace(/^node:/, ""));
    const file = found === "missing" ? undefined : this.#resolver.project.source(found.path);
    if (!file || !this.#resolver.family.includes(file)) return UNKNOWN;
    return specifier.detail === "require" ? this.required(file) : { is: "module", file };
  }

  /** What `module.exports = …` sets. */
  #wholeExportOf(file: SourceFile): Value | undefined {
    const last = file.top.named(WHOLE_EXPORT).at(-1);
    return last && defined([last]);
  }

  /** The whole export, unless it could not lead back to the members that `exports.name = …` adds to it. */
  required(file: SourceFile): Value {
    const whole = this.#wholeExportOf(file);
    const isEnough =
      whole && (!this.#hasNamedExports(file) || definitionOf(this.#resolver.variables.read(whole))?.file === file);
    return isEnough ? whole : { is: "module", file };
  }

  readonly #hasNamedExports = cached((file: SourceFile) =>
    file.top.definitions.some((each) => each.is(Flag.exported) && each.name !== WHOLE_EXPORT),
  );

  readonly #searching = new Set<SourceFile>();

  /** A member that a module does not export by name. */
  fallbackMember(file: SourceFile, name: string, use: Use): Value | undefined {
    const { evaluator, members, variables } = this.#resolver;
    const whole = this.#wholeExportOf(file);
    // After `const api = module.exports`, `api.name = …` exports too.
    const isAdded = ({ owner }: Definition) => {
      const value = owner?.kind === "name" && evaluator.evaluate(owner);
      return value && value.is === "module" && value.file === file;
    };
    const added = file.declarations(name).filter(isAdded);
    if (added.length > 0) return defined(added);
    if (name === "default") return whole ?? { is: "module", file };
    if (!whole || name === "()" || this.#searching.has(file)) return whole && name === "()" ? whole : undefined;
    this.#searching.add(file);
    try {
      return members.find(variables.read(whole), name, use, file);
    } finally {
      this.#searching.delete(file);
    }
  }

  /** A named export, asked of the value that is the file's whole export. */
  memberAddedTo(receiver: Value, name: string, use: Use): Value | undefined {
    const { names, variables } = this.#resolver;
    const definition = definitionOf(receiver);
    const whole = definition && this.#wholeExportOf(definition.file);
    const added = whole && names.exported(definition.file.top, name, use);
    const value = added && variables.read(whole);
    return value?.is === receiver.is && definitionOf(value) === definition ? added : undefined;
  }

  /** What a name means that no scope has: a top-level definition of a script, which is global. */
  global(name: string, use: Use): Value | undefined {
    const { declarations, names } = this.#resolver;
    const globals = names.fitting(
      declarations.all(name),
      use,
      (each) => each.scope.id === 0 && !each.hasOwner && !each.is(Flag.hidden) && isClassicScript(each.file),
    );
    const first = globals[0];
    if (!first) return undefined;
    // The compiler joins TypeScript's scripts; which JavaScript ones share a page is not known.
    return globals.every(({ file }) => file === first.file) && first.file.language === "typescript"
      ? names.follow(globals, use)
      : UNKNOWN;
  }
}
