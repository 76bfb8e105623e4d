// One pass over the code that strikes off every candidate that some expression means, or may mean.
import { familyOf } from "../../languages/catalog.ts";
import { type Definition, type Expression, Flag, type SourceFile } from "../../native/facts/index.ts";
import { importsOf } from "../../resolve/imports.ts";
import { foldCase } from "../../resolve/declarations.ts";
import { cached } from "../../resolve/memo.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import { optionsOf } from "../../resolve/values.ts";
import type { Codebase } from "../codebase.ts";
import { pathsIn } from "../mentions.ts";
import { type Candidate, twinKeyOf } from "./candidates.ts";

/** Other languages reach these through a foreign-function interface, by name. */
const NATIVE_FAMILIES = new Set(["c", "rust", "go"]);

const isExport = (definition: Definition) =>
  definition.is(Flag.hidden) || (definition.parent?.kind === "object" && definition.parent.is(Flag.hidden));

export class UseSearch {
  readonly #codebase: Codebase;
  /** The candidates that nothing has used so far. */
  readonly #open = new Map<string, Set<Candidate>>();
  /** `export { a }` is no use of `a`, but a use of that export is. */
  readonly #exported = new Map<Definition, Candidate[]>();
  readonly #exportNames = new Set<string>();
  readonly #exportValues = new Set<string>();
  readonly #spellings = new Map<string, Candidate[]>();
  readonly #byFile = new Map<string, Candidate[]>();
  readonly #twins = new Map<string, Candidate[]>();
  readonly #keyOf = cached((definition: Definition) => twinKeyOf(this.#codebase, definition));

  constructor(codebase: Codebase, candidates: readonly Candidate[]) {
    this.#codebase = codebase;
    for (const candidate of candidates) {
      const { name, file } = candidate.definition;
      this.#open.set(name, (this.#open.get(name) ?? new Set<Candidate>()).add(candidate));
      const { rules } = codebase.resolverFor(file)!;
      const spellings = rules.spellingsOf?.(candidate.definition) ?? [];
      for (const spelling of rules.ignoresCase ? [foldCase(name), ...spellings] : spellings)
        if (!this.#spellings.get(spelling)?.push(candidate)) this.#spellings.set(spelling, [candidate]);
      const key = this.#keyOf(candidate.definition);
      if (!this.#twins.get(key)?.push(candidate)) this.#twins.set(key, [candidate]);
      if (!this.#byFile.get(file.path)?.push(candidate)) this.#byFile.set(file.path, [candidate]);
    }
    for (const inFile of this.#byFile.values()) if (inFile[0]!.family === "ecmascript") this.#findExports(inFile);
  }

  get unused(): Candidate[] {
    return [...this.#byFile.values()].flat().filter((each) => this.#open.get(each.definition.name)?.has(each));
  }

  #findExports(candidates: readonly Candidate[]): void {
    const { file } = candidates[0]!.definition;
    const topLevel = new Map(candidates.filter(({ type }) => !type).map((each) => [each.definition.name, each]));
    for (const holder of file.definitions.filter(isExport)) {
      for (const path of pathsIn(holder.value)) {
        const candidate = path.kind === "name" && topLevel.get(path.name);
        if (!candidate) continue;
        this.#exported.set(holder, [...(this.#exported.get(holder) ?? []), candidate]);
        this.#exportNames.add(holder.name);
        this.#exportValues.add(`${path.start} ${file.path}`);
      }
    }
  }

  search(file: SourceFile): void {
    const resolver = this.#codebase.resolverFor(file);
    if (!resolver) return;
    const owners = ownerExpressionsIn(file);
    const expressions = file.expressions(["name", "member"]);
    for (const expression of expressions) {
      const { name, start } = expression;
      if (!this.#open.has(name) && !this.#exportNames.has(name) && !this.#isOtherSpelling(name, resolver)) continue;
      if (!owners.has(start) && !this.#exportValues.has(`${start} ${file.path}`)) this.#follow(expression, resolver);
    }
    if (familyOf(file.language) === "ecmascript") this.#followModules(file, expressions, resolver);
  }

  #isOtherSpelling(name: string, { rules }: Resolver): boolean {
    return this.#spellings.has(rules.ignoresCase ? foldCase(name) : name);
  }

  #strike(candidates: Iterable<Candidate> = [], fits?: (candidate: Candidate) => boolean): void {
    for (const candidate of candidates) {
      const { name } = candidate.definition;
      const open = this.#open.get(name);
      if (open?.has(candidate) && (fits?.(candidate) ?? true)) open.delete(candidate);
      if (open?.size === 0) this.#open.delete(name);
    }
  }

  #follow(expression: Expression, { evaluator }: Resolver): void {
    const { file, name, kind } = expression;
    const isFromElsewhere = ({ definition }: Candidate) => !this.#isWithin(expression, definition);
    let isBlind = false;
    for (const option of optionsOf(evaluator.denote(expression))) {
      if (option.is !== "defined") isBlind = true;
      for (const meant of option.is === "defined" ? option.definitions : []) {
        this.#strike(this.#exported.get(meant));
        isBlind ||= meant.file.isOutside || (kind === "member" && standsForOthers(meant));
        if (meant.file.isOutside || !this.#open.has(meant.name) || (meant.isVariable && meant.is(Flag.local))) continue;
        this.#strike(this.#twins.get(this.#keyOf(meant)), isFromElsewhere);
      }
    }
    const family = familyOf(file.language);
    if (isBlind)
      this.#strike(this.#spellings.get(name), ({ definition }) => definition.file.language !== file.language);
    const mayMean = isBlind ? () => true : confusionAt(expression);
    if (!mayMean) return;
    this.#strike(this.#open.get(name), (each) => {
      if (each.family !== family) return isBlind && each.isPublic && NATIVE_FAMILIES.has(each.family);
      return (!each.isFileLocal || each.definition.file === file) && mayMean(each) && isFromElsewhere(each);
    });
  }

  /** Recursion is no use, and neither is a type's name in its own methods. */
  #isWithin({ file, start, scope }: Expression, definition: Definition): boolean {
    if (file === definition.file && definition.start <= start && start < definition.end) return true;
    if (!definition.hasMembers || file !== definition.file) return false;
    let outermost = scope.enclosing;
    while (outermost?.parent && !outermost.hasOwner) outermost = outermost.parent;
    return (
      outermost !== undefined &&
      !outermost.is(Flag.decorated) &&
      this.#codebase.resolverFor(file)!.declarations.ownerOf(outermost) === definition
    );
  }

  /** A module that is handed on whole, and not only asked for members, may have any of its exports used. */
  #followModules(file: SourceFile, expressions: readonly Expression[], { imports }: Resolver): void {
    const qualifiers = new Set(expressions.flatMap((each) => (each.kind === "member" ? each.operand.start : [])));
    const bare = new Set(
      expressions.flatMap((each) => (each.kind === "name" && !qualifiers.has(each.start) ? each.name : [])),
    );
    for (const entry of importsOf(file)) {
      const isWhole = ({ name, value, flags }: Definition) =>
        value?.kind === "import" && (name === "*" || bare.has(name) || (flags & Flag.exported) !== 0);
      const escapes =
        entry.bindings.length === 0 ? !qualifiers.has(entry.expression.start) : entry.bindings.some(isWhole);
      for (const path of imports.filesOf(entry)) {
        const candidates = this.#byFile.get(path);
        if (!candidates) continue;
        if (escapes) this.#strike(candidates.filter(({ isPublic, type }) => isPublic && !type));
        for (const holder of candidates[0]!.definition.file.declarations("module.exports"))
          this.#strike(this.#exported.get(holder));
      }
    }
  }
}

/** An interface's member or a field may be any namesake at run time, whether or not a type says that it implements it. */
const standsForOthers = (meant: Definition) =>
  meant.is(Flag.declaration | Flag.abstract) ||
  meant.isVariable ||
  meant.parent?.kind === "interface" ||
  meant.parent?.kind === "object";

/** Which namesakes an expression may mean although it resolves to something else. Undefined if none. */
function confusionAt({ kind, operand, file }: Expression): ((candidate: Candidate) => boolean) | undefined {
  switch (file.language) {
    // Other macros or overloads may choose another definition.
    case "c":
    case "cpp":
      return ({ isPublic, definition }) => isPublic || file === definition.file;
    // Another build of the package may give the receiver's type this method, by embedding.
    case "go":
      return ({ type, definition }) =>
        type !== undefined && file !== definition.file && file.folder === definition.file.folder;
    // Modules are mixed in at run time.
    case "ruby":
      return ({ definition }) => definition.isCallable;
    // Where nothing declares a field's type, the resolver knows some of what it may hold and not all.
    case "python":
    case "javascript":
      return kind === "member" && operand.kind === "member" ? ({ type }) => type !== undefined : undefined;
    default:
      return undefined;
  }
}

/** Where `impl Door` and `func (d *Door)` name the type that they add to. */
function ownerExpressionsIn(file: SourceFile): Set<number> {
  if (file.language !== "rust" && file.language !== "go") return new Set();
  const owned = file.definitionsOfKind(["extension", "function", "method"]);
  return new Set(owned.flatMap(({ owner }) => pathsIn(owner).map(({ start }) => start)));
}
