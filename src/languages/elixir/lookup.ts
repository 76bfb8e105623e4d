// What a name means where it is written.
import { type Definition, type Expression, Flag, type Scope, type SourceFile } from "../../native/facts/index.ts";
import { cached } from "../../resolve/memo.ts";
import { reaching } from "../../resolve/reaching.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import { UNKNOWN, type Value, defined, outside } from "../../resolve/values.ts";
import { type Functions, arityOf, isPublic } from "./functions.ts";
import { KERNEL } from "./kernel.ts";
import { type Modules, homeOf, isModule, moduleAround } from "./modules.ts";

export const isModuleName = (name: string) => /^[A-Z]/.test(name);

/** Within `@type`, `@spec` or `@callback`. */
export const isInTypespec = ({ scope: { enclosing } }: Expression) =>
  enclosing !== undefined && (enclosing.kind === "type" || enclosing.is(Flag.abstract));

const definedIfAny = (found: readonly Definition[]) => (found.length > 0 ? defined(found) : undefined);

function variable({ name, scope: from, start }: Expression): Value | undefined {
  for (let scope: Scope | undefined = from; scope; scope = scope.parent) {
    const found = scope
      .named(name)
      .findLast(
        (each) =>
          (each.kind === "parameter" || each.is(Flag.local)) &&
          each.isVariable &&
          (each.visibleFrom <= start || each.nameStart === start),
      );
    if (found) return defined([found]);
  }
  return undefined;
}

function attribute({ name, scope, start }: Expression): Value {
  const earlier =
    homeOf(scope)
      ?.body!.named(name)
      .filter(({ end }) => end <= start) ?? [];
  return definedIfAny(reaching(earlier, start, true)) ?? UNKNOWN;
}

export class Lookup {
  readonly #resolver: Resolver;
  readonly #modules: Modules;
  readonly #functions: Functions;

  constructor(resolver: Resolver, modules: Modules, functions: Functions) {
    this.#resolver = resolver;
    this.#modules = modules;
    this.#functions = functions;
  }

  /** The arity of each call and whether it is the head of a spec, by the id of its callee. */
  readonly #callsIn = cached(
    (file: SourceFile) =>
      new Map(
        file
          .expressions(["call"])
          .map((call) => [call.operand.id, { arity: arityOf(call), isHead: call.is(Flag.declaration) }]),
      ),
  );

  meaningOf(reference: Expression): Value {
    const { name, scope, file } = reference;
    // A keyword, which may be anything's key.
    if (reference.is(Flag.hidden)) return UNKNOWN;
    if (isModuleName(name)) return this.#module(reference);
    if (name.startsWith("@")) return attribute(reference);
    if (name.startsWith(":")) return outside(name);
    // `defimpl` without `for:` is for the module around it.
    if (name === "unquote(__MODULE__)" || name === "defimpl")
      return definedIfAny([moduleAround(scope) ?? []].flat()) ?? UNKNOWN;
    if (name === "__MODULE__") {
      const home = homeOf(scope);
      // In `defmodule __MODULE__.A` and `for: __MODULE__`, it is the module further out.
      const isInHead = home !== undefined && scope === home.body;
      const meant = isInHead ? homeOf(home.scope) : home;
      return meant && isModule(meant) ? defined([meant]) : UNKNOWN;
    }
    const call = reference.is(Flag.called) ? this.#callsIn(file).get(reference.id) : undefined;
    if (isInTypespec(reference) && !call?.isHead && !reference.is(Flag.declaration)) {
      const types = homeOf(scope)
        ?.body!.named(name)
        .filter(({ kind }) => kind === "type");
      return definedIfAny(types ?? []) ?? outside(`type ${name}`);
    }
    if (reference.is(Flag.called | Flag.declaration)) return this.#function(reference, call?.arity);
    return variable(reference) ?? UNKNOWN;
  }

  memberOf(reference: Expression): Value {
    const { name, operand, file } = reference;
    const receiver = this.#resolver.evaluator.evaluate(operand);
    if (isModuleName(name)) return this.#modules.under(receiver, name, file);
    if (receiver.is === "outside") return outside(`${receiver.name}.${name}`);
    const modules =
      receiver.is === "defined" ? receiver.definitions : receiver.is === "instance" ? [receiver.type] : [];
    const arity = reference.is(Flag.called) ? this.#callsIn(file).get(reference.id)?.arity : undefined;
    const isField = receiver.is === "instance" || (reference.is(Flag.hidden) && !reference.is(Flag.imported));
    const kind = isField ? "field" : isInTypespec(reference) ? "type" : undefined;
    const membersOf = (module: Definition) =>
      kind
        ? module.body!.named(name).filter((each) => each.kind === kind)
        : this.#functions.of(module, name, arity).filter(isPublic);
    return definedIfAny(modules.filter(isModule).flatMap(membersOf)) ?? UNKNOWN;
  }

  #module(reference: Expression): Value {
    const { name, scope, file, start } = reference;
    const aliased = this.#modules.aliased(reference);
    if (aliased) return aliased;
    if (!reference.is(Flag.imported) && this.#aliasesInMacros().has(name)) {
      const home = homeOf(scope);
      const lent = (home ? this.#functions.quotesUsedBy(home, start) : []).flatMap((each) =>
        this.#functions.directivesOf(each),
      );
      const alias = lent.findLast((each) => each.name === name && !each.is(Flag.hidden));
      if (alias) return this.#resolver.names.follow([alias], "value")!;
      const named = this.#modules.named(name, file);
      return named.is === "outside" && this.#usesProjectMacro(this.#functions.importsAt(reference)) ? UNKNOWN : named;
    }
    return this.#modules.named(name, file);
  }

  #lentAliases: ReadonlySet<string> | undefined;

  /** The aliases that some `use` may bring in. */
  #aliasesInMacros(): ReadonlySet<string> {
    return (this.#lentAliases ??= new Set(
      this.#resolver
        .filesWith("__using__", "defined")
        .flatMap((file) => file.definitionsOfKind(["import"]))
        .flatMap((each) =>
          each.parent?.form === "quote" && !each.is(Flag.hidden) && each.value?.kind === "member" ? each.name : [],
        ),
    ));
  }

  #usesProjectMacro(imports: readonly Definition[]): boolean {
    return imports.some((each) => each.form === "use" && this.#functions.modulesOf(each).length > 0);
  }

  #function(reference: Expression, arity: number | undefined): Value {
    const { name, scope, file } = reference;
    const functions = this.#functions;
    const home = homeOf(scope);
    const local = home ? functions.of(home, name, arity) : [];
    if (local.length > 0) return defined(local);
    const imports = functions.importsAt(reference);
    const imported = definedIfAny(functions.imported(imports, name, arity));
    if (imported) return imported;

    const kernel = this.#modules.named("Kernel", file);
    const builtIn = kernel.is === "defined" ? functions.of(kernel.definitions[0]!, name, arity).filter(isPublic) : [];
    if (builtIn.length > 0) return defined(builtIn);
    if (KERNEL.has(name)) return outside(`Kernel.${name}`);
    // A macro of the project may have defined or imported it, and what a `quote` calls is found where it is put.
    const mayBeOurs =
      home?.form === "quote" ||
      this.#usesProjectMacro(imports) ||
      imports.some(({ value }) => value && this.#resolver.evaluator.evaluate(value).is === "unknown") ||
      this.#resolver.declarations.defined(name).some(({ parent }) => parent?.form === "quote");
    return mayBeOurs ? UNKNOWN : outside(name);
  }
}
