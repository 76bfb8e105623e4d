// Uses that a change left pointing at nothing: they resolve to no code of the project now, and did with the old files.
import { type Definition, type Expression, Flag, type Scope, type SourceFile } from "../../native/facts/index.ts";
import { importsOf } from "../../resolve/imports.ts";
import { cached } from "../../resolve/memo.ts";
import { useOf } from "../../resolve/names.ts";
import { definitionOf, optionsOf } from "../../resolve/values.ts";
import type { Codebase } from "../codebase.ts";
import type { Deadline } from "../deadline.ts";
import type { Confidence } from "../graph.ts";
import { importersOf } from "../importers.ts";
import { enclosingOf, ownerOf, qualifiedName } from "../naming.ts";
import { type Reference, calledBy, inOrder } from "../references.ts";
import { revise } from "../revise.ts";

/** A file that no longer offers all that it did. */
export interface Loss {
  /** The old version, under its old path. */
  before: SourceFile;
  /** Its definitions that are gone. */
  removed: readonly Definition[];
  /** Those that are now elsewhere, or are declared otherwise and so may be out of reach. */
  displaced: readonly Definition[];
}

export interface Stranded extends Reference {
  /** What it used to mean: a definition's qualified name, or with `isFile` a path. */
  target: string;
  isFile?: true;
}

const NAMELESS_EXPORTS = ["default", "module.exports"];

/** The calls of a file, by the name or member that they call. */
const callsIn = new WeakMap<SourceFile, Map<Expression, Expression>>();

function callOf(expression: Expression): Expression | undefined {
  const { file } = expression;
  if (!callsIn.has(file))
    callsIn.set(file, new Map(file.expressions(["call", "new"]).map((call) => [calledBy(call), call])));
  return callsIn.get(file)!.get(expression);
}

/** The project's definitions that a name or member means; of overloads, those that its arguments choose. */
function meaningsOf(codebase: Codebase, expression: Expression): Definition[] {
  const { calls, evaluator, rules } = codebase.resolverFor(expression.file)!;
  const call = rules.overloads === "best" ? callOf(expression) : undefined;
  const { resolved = [], ambiguous = [] } = call ? calls.calleeOf(call) : {};
  const denoted = [evaluator.denote(expression)];
  // An import brings both the type and the value of its name.
  if (useOf(expression) === "value") denoted.push(evaluator.denoteAs(expression, "type"));
  const named = denoted.flatMap(optionsOf).flatMap((option) => (option.is === "defined" ? option.definitions : []));
  const chosen = [...resolved, ...ambiguous];
  return (chosen.length > 0 ? chosen : named).filter(({ file }) => !file.isOutside);
}

const hasBody = (each: Definition) => !each.isCallable || !each.is(Flag.declaration);

/** Tells one use from another across versions of a file, in which offsets differ. */
function keyOf(codebase: Codebase, expression: Expression): string {
  const around = enclosingOf(expression);
  const spelled = expression.path?.join(".") ?? `.${expression.name}`;
  return `${around && qualifiedName(codebase, around)} ${spelled} ${callOf(expression)?.arguments.length}`;
}

function isBound({ name, scope: start }: Expression): boolean {
  for (let scope: Scope | undefined = start; scope; scope = scope.parent) {
    if (scope.named(name).some((each) => !each.is(Flag.hidden) && !scope.owner?.hasMembers)) return true;
  }
  return false;
}

class StrandedSearch {
  readonly #now: Codebase;
  /** As now, but with the old versions of the files that lost something. */
  readonly #restored: Codebase;
  readonly #losses: ReadonlyMap<string, Loss>;
  readonly #deadline: Deadline;
  readonly #removed = new Map<string, Definition[]>();
  /** Grows while it is searched, by the names that imports give. */
  readonly #names = new Set<string>();
  readonly #found: Stranded[] = [];

  constructor(now: Codebase, losses: readonly Loss[], deadline: Deadline) {
    this.#now = now;
    this.#losses = new Map(losses.map((loss) => [loss.before.path, loss]));
    this.#restored = revise(now, new Map(losses.map(({ before }) => [before.path, { slab: before.slab }])));
    this.#deadline = deadline;
    for (const { before, removed, displaced } of losses) {
      for (const each of removed) if (!this.#removed.get(each.name)?.push(each)) this.#removed.set(each.name, [each]);
      for (const { name } of [...removed, ...displaced, ...lostAliases(now.snapshot.source(before.path), before)])
        this.#names.add(name);
    }
  }

  /** The same, but with this file as it is now, since its own uses are the question. */
  readonly #restoredAround = cached((file: SourceFile) =>
    this.#losses.has(file.path) ? revise(this.#restored, new Map([[file.path, { slab: file.slab }]])) : this.#restored,
  );

  run(): Stranded[] {
    this.#searchImports();
    for (const name of this.#names) {
      for (const path of NAMELESS_EXPORTS.includes(name) ? [] : this.#now.snapshot.pathsWith(name, "mentioned")) {
        const file = this.#deadline.isUp() ? undefined : this.#now.snapshot.source(path);
        if (file && this.#now.resolverFor(file)) this.#searchFile(file, name);
      }
    }
    const lines = new Set<string>();
    return this.#found.sort(inOrder).filter(({ file, start, target, isFile }) => {
      const line = `${file.slab.lineAt(start)} ${file.path}`;
      const isImplied = isFile && this.#linesWithNames.has(line);
      return !isImplied && lines.size < lines.add(`${line}\0${target}`).size;
    });
  }

  readonly #linesWithNames = new Set<string>();

  /** Imports of files that are gone, and the names that importers chose for what has none. */
  #searchImports(): void {
    const now = this.#now;
    const isGone = (path: string) => !now.snapshot.has(path);
    const wanted = [...this.#losses.values()]
      .map(({ before }) => before)
      .filter(
        (old) =>
          isGone(old.path) ||
          lostAliases(now.snapshot.source(old.path), old).some(({ name }) => NAMELESS_EXPORTS.includes(name)),
      );
    if (wanted.length === 0) return;
    const paths = wanted.map(({ path }) => path);
    for (const { file: old, entry, loads } of importersOf(this.#restored, paths, this.#deadline)) {
      const file = now.snapshot.source(old.path);
      if (!file) continue;
      for (const { name } of entry.bindings) this.#names.add(name);
      this.#searchFile(file, "default");
      const { imports } = now.resolverFor(file)!;
      for (const current of loads.some(isGone) ? importsOf(file) : []) {
        if (current.specifier !== entry.specifier || imports.filesOf(current).length > 0) continue;
        const { start } = current.expression;
        const site = { file, start, name: "", role: "import", confidence: "resolved", enclosing: undefined } as const;
        this.#found.push({ ...site, target: loads[0]!, isFile: true });
      }
    }
  }

  #searchFile(file: SourceFile, name: string): void {
    const bindings = new Map(file.definitionsOfKind(["import", "alias"]).map((each) => [each.value, each]));
    for (const expression of file.expressions(["name", "member"], name)) {
      const verdict = this.#judge(expression);
      if (!verdict) continue;
      const binding = bindings.get(expression);
      if (binding) this.#names.add(binding.name);
      const role = binding ? "import" : expression.is(Flag.called) ? "call" : "read";
      const { start } = expression;
      this.#linesWithNames.add(`${expression.line} ${file.path}`);
      this.#found.push({ file, start, name, role, enclosing: enclosingOf(expression), expression, ...verdict });
    }
  }

  #judge(expression: Expression): { target: string; confidence: Confidence } | undefined {
    const now = this.#now;
    const { evaluator, rules } = now.resolverFor(expression.file)!;
    const isModule = optionsOf(evaluator.denote(expression)).some(({ is }) => is === "module" || is === "namespace");
    // Without a default export, a default import is taken for the module itself.
    if (isModule && expression.name !== "default" && !expression.is(Flag.called)) return;
    const current = meaningsOf(now, expression);
    const mayBeAnotherOverload = rules.overloads === "best" && expression.is(Flag.called);
    if (current.some(hasBody) && !(mayBeAnotherOverload && this.#removed.has(expression.name))) return;

    const former = this.#formerMeaningsOf(expression);
    // A prototype or an interface may outlive the body.
    const lost = current.length === 0 ? former[0] : former.find((each) => hasBody(each) && this.#isRemoved(each));
    if (!lost) return current.length === 0 ? this.#guess(expression) : undefined;
    const isSure = !current.some(hasBody) && !this.#mayComeFromOutside(expression);
    return { target: this.#nameOf(lost), confidence: isSure ? "resolved" : "possible" };
  }

  #nameOf(old: Definition): string {
    return qualifiedName(this.#restored, this.#restored.snapshot.source(old.file.path)!.definition(old.id));
  }

  #isRemoved({ name, file, id }: Definition): boolean {
    return this.#removed.get(name)?.some((each) => each.id === id && each.file.path === file.path) ?? false;
  }

  #formerMeaningsOf(expression: Expression): Definition[] {
    const { file, name, id } = expression;
    const around = this.#restoredAround(file);
    const elsewhere = meaningsOf(around, around.snapshot.source(file.path)!.expression(id)).filter(
      (each) => each.file.path !== file.path,
    );
    const loss = this.#losses.get(file.path);
    if (!loss) return elsewhere;
    const own = [...loss.removed, ...loss.displaced].filter((each) => each.name === name);
    if (own.length === 0 || (expression.kind === "name" && isBound(expression))) return elsewhere;
    const same = this.#oldUses(file.path)(name).get(keyOf(this.#now, expression));
    return [...elsewhere, ...(same ?? own.filter((each) => this.#wouldReach(expression, each)))];
  }

  readonly #oldUses = cached((path: string) =>
    cached((name: string) => {
      const restored = this.#restored;
      const uses = restored.snapshot.source(path)!.expressions(["name", "member"], name);
      return new Map(uses.map((each) => [keyOf(restored, each), meaningsOf(restored, each)]));
    }),
  );

  /** For a use that is new, in the very file that lost the definition. */
  #wouldReach(expression: Expression, old: Definition): boolean {
    if (meaningsOf(this.#now, expression).length > 0) return false;
    const owner = ownerOf(this.#restored, this.#restored.snapshot.source(old.file.path)!.definition(old.id));
    if (!owner) return expression.kind === "name";
    return this.#ancestryOfReceiver(expression)?.order.some(({ name }) => name === owner.name) ?? false;
  }

  #ancestryOfReceiver({ file, kind, operand, scope }: Expression) {
    const { evaluator, hierarchy, rules, types } = this.#now.resolverFor(file)!;
    const implicit = rules.implicitSelf ? types.selfAt(scope) : undefined;
    const type = definitionOf(kind === "member" ? evaluator.evaluate(operand) : implicit);
    return type?.hasMembers ? hierarchy.ancestry(type) : undefined;
  }

  /** The standard library, or a supertype from a library, may have something of that name. */
  #mayComeFromOutside(expression: Expression): boolean {
    const standard = definitionOf(this.#now.resolverFor(expression.file)!.evaluator.denote(expression));
    return standard?.file.isOutside === true || this.#ancestryOfReceiver(expression)?.opaque !== undefined;
  }

  /** On an unknown receiver, the name of a removed member counts if nothing else in the project has it. */
  #guess(expression: Expression) {
    const resolver = this.#now.resolverFor(expression.file)!;
    const { name, kind } = expression;
    const removed = this.#removed.get(name)?.find((each) => resolver.family.includes(each.file));
    if (!removed || kind !== "member" || resolver.evaluator.denote(expression).is !== "unknown") return undefined;
    if (!removed.hasOwner && !removed.parent) return undefined;
    if (resolver.declarations.all(name).some((each) => !each.isAlias)) return undefined;
    return { target: this.#nameOf(removed), confidence: "possible" as const };
  }
}

/** The imports and exports through which other files may have reached something. */
export function lostAliases(after: SourceFile | undefined, before: SourceFile): Definition[] {
  const isKept = (old: Definition) =>
    after?.top.named(old.name).some((each) => each.is(Flag.exported) || !old.is(Flag.exported));
  return before.top.definitions.filter((each) => (each.isAlias || each.is(Flag.hidden)) && each.name && !isKept(each));
}

/** The uses that are not among `stranded`, which would else be listed twice. */
export function apartFrom<Site extends Pick<Reference, "file" | "start">>(stranded: readonly Stranded[], uses: Site[]) {
  const placeOf = ({ file, start }: Pick<Reference, "file" | "start">) => `${start} ${file.path}`;
  const known = new Set(stranded.map(placeOf));
  return uses.filter((use) => !known.has(placeOf(use)));
}

/** Resolved ones first, then by file and position. `now` holds the files as the change left them. */
export function strandedUses(now: Codebase, losses: readonly Loss[], deadline: Deadline): Stranded[] {
  const isReal = ({ before, removed, displaced }: Loss) =>
    !now.snapshot.has(before.path) ||
    removed.length + displaced.length + lostAliases(now.snapshot.source(before.path), before).length > 0;
  const real = losses.filter((loss) => now.resolverFor(loss.before) && isReal(loss));
  return real.length === 0 ? [] : new StrandedSearch(now, real, deadline).run();
}
