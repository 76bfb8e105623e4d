// Which functions a name and an arity mean: a module's own, those that `use` puts in, and those that are imported.
import { groupBy } from "../../group-by.ts";
import { type Definition, type Expression, Flag, type Scope, type SourceFile } from "../../native/facts/index.ts";
import { cached } from "../../resolve/memo.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import { isModule } from "./modules.ts";

/** Undefined stands for any. */
export type Arity = number | undefined;

export function arityOf(call: Expression): Arity {
  if (call.name === "capture") return Number(call.arguments[0]!.detail);
  if (call.name === "delegate") return call.scope.enclosing?.parameters.length;
  return call.arguments.length + Number(call.is(Flag.receiver));
}

export function takes(clause: Definition, arity: Arity): boolean {
  if (arity === undefined) return true;
  const { parameters } = clause;
  return arity <= parameters.length && arity >= parameters.filter((each) => !each.is(Flag.optional)).length;
}

/** A function or macro that can be called, which a callback cannot. */
export const isFunction = (each: Definition) => each.isCallable && !each.is(Flag.abstract);
export const isPublic = (each: Definition) => !each.is(Flag.private);

const firstClausesOf = (namesakes: readonly Definition[]) =>
  groupBy(namesakes.filter(isFunction), (each) => each.parameters.length);

export class Functions {
  readonly #resolver: Resolver;

  constructor(resolver: Resolver) {
    this.#resolver = resolver;
  }

  readonly #clausesIn = cached((scope: Scope) => cached((name: string) => firstClausesOf(scope.named(name))));

  /** The first clause stands for the function. */
  firstClauseOf(clause: Definition): Definition | undefined {
    if (!isFunction(clause) || !clause.name) return undefined;
    return this.#clausesIn(clause.scope)(clause.name).get(clause.parameters.length)?.[0];
  }

  #writtenIn({ body }: Definition, name: string, arity: Arity): Definition[] {
    const functions = [...this.#clausesIn(body!)(name).values()].map(([first]) => first!);
    return functions.filter((each) => takes(each, arity));
  }

  /** Its own, or else those of the `quote` blocks that it uses, which its own may override. */
  of(home: Definition, name: string, arity: Arity): Definition[] {
    const own = this.#writtenIn(home, name, arity);
    if (own.length > 0 && arity !== undefined) return own;
    const lent = this.quotesUsedBy(home).flatMap((quote) => this.#writtenIn(quote, name, arity));
    return [...own, ...lent.filter(({ parameters }) => !own.some((each) => takes(each, parameters.length)))];
  }

  readonly #directivesIn = cached((file: SourceFile) =>
    groupBy(file.definitionsOfKind(["wildcard", "import"]), (each) => each.parent),
  );

  /** The `alias`, `import`, `require` and `use` that stand directly in a module or `quote`. */
  directivesOf(home: Definition): readonly Definition[] {
    return this.#directivesIn(home.file).get(home) ?? [];
  }

  /** The project's modules that a directive names. */
  modulesOf({ value }: Definition): readonly Definition[] {
    const named = value && this.#resolver.evaluator.evaluate(value);
    return named?.is === "defined" ? named.definitions.filter(isModule) : [];
  }

  /** The `quote` blocks of the `__using__` macros that `use` runs in a module, at any distance. */
  quotesUsedBy(home: Definition, before = Infinity): Definition[] {
    const reached = new Set([home]);
    for (const user of reached) {
      const uses = this.directivesOf(user).filter(
        ({ form, end }) => form === "use" && (user !== home || end <= before),
      );
      const macros = uses.flatMap((each) => this.modulesOf(each)).flatMap(({ body }) => body!.named("__using__"));
      for (const each of macros.flatMap(({ body }) => body?.definitions ?? []))
        if (each.form === "quote") reached.add(each);
    }
    return [...reached].slice(1);
  }

  /** Whether an import's `only:` or `except:` lets a function in. */
  lets({ scope, start, end, form }: Definition, name: string, arity: Arity): boolean {
    const isListed = scope
      .named(name)
      .some(
        (each) =>
          each.kind === "alias" &&
          each.start > start &&
          each.start < end &&
          (arity === undefined || Number(each.type?.detail) === arity),
      );
    return form === "only" ? isListed : !isListed && !name.startsWith("_");
  }

  /** The imports in reach of a name, also those that `use` makes. */
  importsAt({ scope: from, start }: Expression): Definition[] {
    const found: Definition[] = [];
    for (let scope: Scope | undefined = from; scope; scope = scope.parent) {
      found.push(...scope.wildcards.filter(({ end }) => end <= start).reverse());
      const quotes = scope.owner ? this.quotesUsedBy(scope.owner, start) : [];
      found.push(...quotes.flatMap((quote) => this.directivesOf(quote)).filter(({ kind }) => kind === "wildcard"));
    }
    return found;
  }

  imported(imports: readonly Definition[], name: string, arity: Arity): Definition[] {
    const seen = new Set<Definition>();
    return imports.flatMap((entry) => {
      // The nearest import of a module replaces the others.
      const modules = entry.form === "use" ? [] : this.modulesOf(entry).filter((each) => !seen.has(each));
      for (const each of modules) seen.add(each);
      return this.lets(entry, name, arity)
        ? modules.flatMap((each) => this.of(each, name, arity).filter(isPublic))
        : [];
    });
  }
}
