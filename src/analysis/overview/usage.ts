// Which files depend on which, and through what. Imports alone would miss a Java or Go package's own files, and all of Ruby.
import { type Definition, type Expression, Flag, type SourceFile } from "../../native/facts/index.ts";
import { importsOf } from "../../resolve/imports.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import { definitionOf, optionsOf } from "../../resolve/values.ts";
import type { Codebase } from "../codebase.ts";
import type { Deadline } from "../deadline.ts";
import { principalOf } from "../identity.ts";
import { isWrittenAsSupertype } from "../inheritance.ts";

export interface Usage {
  /** The files that its imports load. */
  imports: Set<string>;
  /** The definitions of other files that it names. Members that only a receiver's type would tell are not among them. */
  symbols: Set<Definition>;
}

/** `a.b.c` where each step is a module, namespace or type, so that no type has to be inferred. */
function isStaticPath(expression: Expression, resolver: Resolver): boolean {
  if (expression.kind !== "member") return expression.kind === "name" || expression.kind === "import";
  const { operand } = expression;
  if (!isStaticPath(operand, resolver)) return false;
  const qualifier = resolver.evaluator.denote(operand);
  if (qualifier.is !== "defined") return qualifier.is === "module" || qualifier.is === "namespace";
  const first = qualifier.definitions[0]!;
  return !first.isVariable && !first.isCallable;
}

function usageOfFile(codebase: Codebase, file: SourceFile, resolver: Resolver): Usage {
  const { evaluator, imports } = resolver;
  // Rust's `mod a;` only says where a module is; counting it would put every crate in one cycle.
  const entries = importsOf(file).filter(({ bindings }) => bindings[0]?.form !== "mod");
  const usage: Usage = {
    imports: new Set(entries.flatMap((entry) => imports.filesOf(entry))),
    symbols: new Set(),
  };
  usage.imports.delete(file.path);
  const settled = new Set<string>();
  for (const expression of file.expressions(["name", "member"])) {
    const isName = expression.kind === "name";
    if ((isName && settled.has(expression.name)) || !isStaticPath(expression, resolver)) continue;
    for (const option of optionsOf(evaluator.denote(expression))) {
      let meant = option.is === "defined" ? option.definitions[0] : undefined;
      // `module.exports = { mix }` only hands on.
      if (meant?.isVariable && meant.value?.kind === "name" && (meant.is(Flag.hidden) || meant.parent?.is(Flag.hidden)))
        meant = definitionOf(evaluator.denote(meant.value)) ?? meant;
      if (isName && !meant?.is(Flag.local) && meant?.kind !== "module") settled.add(expression.name);
      // An argument's label names a parameter, which is no symbol.
      if (!meant?.name || meant.is(Flag.local) || meant.file === file || meant.file.isOutside) continue;
      // A module only groups names, unless Ruby mixes it in.
      if (meant.kind !== "namespace" && (meant.kind !== "module" || isWrittenAsSupertype(expression)))
        usage.symbols.add(principalOf(codebase, meant));
    }
  }
  evaluator.release(file);
  return usage;
}

const known = new WeakMap<Codebase, Map<string, Usage>>();

/** For every file with code, as far as time allows. A later call on the same codebase goes on from there. */
export function usageOf(codebase: Codebase, deadline: Deadline): ReadonlyMap<string, Usage> {
  const usages = known.get(codebase) ?? new Map<string, Usage>();
  known.set(codebase, usages);
  for (const path of codebase.snapshot.files.sources) {
    if (codebase.snapshot.familyAt(path) === "styles") continue;
    const file = !usages.has(path) && !deadline.isUp() && codebase.snapshot.source(path);
    const resolver = file && codebase.resolverFor(file);
    if (resolver) usages.set(path, usageOfFile(codebase, file, resolver));
  }
  return usages;
}
