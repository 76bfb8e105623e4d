// What names and paths mean. Types, values and macros have a namespace each, and a module hides the ones around it.
import { type Definition, type Expression, Flag, type Scope, type SourceFile } from "../../native/facts/index.ts";
import { Memo } from "../../resolve/memo.ts";
import { reaching } from "../../resolve/reaching.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import type { Use } from "../../resolve/rules.ts";
import {
  NOTHING,
  UNKNOWN,
  type Value,
  defined,
  definitionOf,
  optionsOf,
  outside,
  union,
} from "../../resolve/values.ts";
import { hasAttribute } from "./attributes.ts";
import { type Modules, isModuleDeclaration, moduleAround, moduleValue, scopeOfModule } from "./modules.ts";
import { DESCRIBED_NAMES, OTHER_STANDARD_NAMES } from "./standard.ts";

export type Namespace = "type" | "value" | "macro";

/** An import names something of any namespace, and a path before `!` is only known to be called. */
export const NAMESPACES: Record<Use, readonly Namespace[]> = {
  type: ["type", "value"],
  value: ["value", "type", "macro"],
  call: ["value", "macro", "type"],
};

const MAX_WILDCARD_DEPTH = 200;

function isIn(definition: Definition, namespace: Namespace): boolean {
  const { kind } = definition;
  if (kind === "macro") return namespace === "macro";
  if (definition.isCallable || definition.isVariable) return namespace === "value";
  if (kind === "typeParameter" && definition.form) return definition.form === "const" && namespace !== "macro";
  const isConstructor = kind === "variant" || (kind === "struct" && definition.body!.definitions.every(isNotField));
  return namespace === "type" || (namespace === "value" && isConstructor);
}
const isNotField = ({ kind }: Definition) => kind !== "field";
const isProved = ({ is }: Value) => is !== "outside" && is !== "unknown";

function isDeclaredAround(name: string, from: Scope): boolean {
  const module = moduleAround(from);
  let scope = from;
  while (scope !== module && scope.named(name).length === 0) scope = scope.parent!;
  return scope.named(name).length > 0;
}

export class Paths {
  readonly #resolver: Resolver;
  readonly #modules: Modules;
  readonly #targets: Record<Namespace, Memo<Definition, Value>>;
  /** The import being followed. `use log::log` does not find itself. */
  #following: Definition | undefined;

  constructor(resolver: Resolver, modules: Modules) {
    this.#resolver = resolver;
    this.#modules = modules;
    const targetsIn = (namespace: Namespace) =>
      new Memo(
        resolver.recursion,
        (entry: Definition) => this.#follow(entry, namespace),
        () => NOTHING,
      );
    this.#targets = { type: targetsIn("type"), value: targetsIn("value"), macro: targetsIn("macro") };
  }

  lookup(name: Expression, use: Use): Value {
    for (const namespace of name.is(Flag.decorated) ? (["macro"] as const) : NAMESPACES[use]) {
      // Only a constant stands where a type may.
      if (use === "type" && namespace === "value" && /^[a-z_]/.test(name.name)) continue;
      const found = this.#first(name, namespace);
      if (found) return found;
    }
    return this.#undeclared(name, use);
  }

  /** The first segment of a path. */
  #first(expression: Expression, namespace: Namespace): Value | undefined {
    const { name, scope, file } = expression;
    const modules = this.#modules;
    if (name === "Self") return this.#resolver.types.selfAt(scope);
    if (name === "crate" || name === "$crate") return moduleValue(modules.rootOf(file));
    if (name === "self" || name === "super") return this.inModule(moduleAround(scope), name, namespace);
    if (expression.is(Flag.static) || name.startsWith("::")) {
      const global = name.replace(/^::\s*/, "");
      return this.crateNamed(global, file) ?? this.inModule(modules.rootOf(file), global, namespace) ?? outside(global);
    }
    const owner = expression.is(Flag.imported) ? modules.packageOf(file) : undefined;
    // In an import, a glob may not hide a crate. Not searching the globs also keeps them from waiting on each other.
    if (namespace === "type" && expression.is(Flag.imported) && !isDeclaredAround(name, scope)) {
      const crate = this.crateNamed(name, file) ?? (/^(std|core|alloc)$/.test(name) ? outside(name) : undefined);
      if (crate) return crate;
    }
    return (
      (owner && modules.cargo.isOf2015(owner) ? this.inModule(modules.rootOf(file), name, namespace) : undefined) ??
      this.lexical(name, scope, expression.start, namespace) ??
      (namespace === "type" ? this.crateNamed(name, file) : undefined) ??
      (namespace === "macro" ? this.#textualMacro(name, scope) : undefined)
    );
  }

  lexical(name: string, from: Scope, position: number, namespace: Namespace): Value | undefined {
    const module = moduleAround(from);
    for (let scope = from; ; scope = scope.parent!) {
      let own = scope.named(name);
      if (own.length > 0) {
        if (scope.owner?.hasMembers) own = own.filter(({ kind }) => kind === "typeParameter");
        else if (scope !== module)
          own = reaching(
            own.filter(({ kind }) => kind !== "assignment"),
            position,
            false,
          );
      }
      const found = this.#inScope(scope, own, name, namespace, module);
      if (found || scope === module) return found;
      if (scope.named("else").length > 0) scope = scope.parent!;
    }
  }

  /** `module::name`. Code that compiles sees it, so its visibility is not checked. */
  inModule(module: Scope, name: string, namespace: Namespace): Value | undefined {
    if (name === "self" || name === "super") {
      const named = name === "self" ? module : this.#modules.parentOf(module);
      return named ? moduleValue(named) : UNKNOWN;
    }
    const found = this.#inScope(module, module.named(name), name, namespace, module);
    if (found || namespace !== "macro" || module !== this.#modules.rootOf(module.file)) return found;
    return this.#macrosNamed(name, (macro) => hasAttribute(macro, "macro_export"), module);
  }

  #inScope(scope: Scope, own: readonly Definition[], name: string, namespace: Namespace, viewer: Scope) {
    return this.#among(own, namespace) ?? this.#throughWildcards(scope, name, namespace, viewer, undefined, 0);
  }

  #among(definitions: readonly Definition[], namespace: Namespace): Value | undefined {
    if (definitions.length === 0) return undefined;
    const ordered = this.#modules.builtFirst(definitions);
    const direct = ordered.filter((each) => !each.isAlias && isIn(each, namespace));
    const imports = ordered.filter((each) => each.isAlias && each !== this.#following);
    if (imports.length === 0) return direct.length > 0 ? defined(direct) : undefined;
    const isBuilt = (each: Definition) => ordered.length === 1 || this.#modules.isBuilt(each);
    const targets = imports.map((entry) => ({ entry, value: this.#targets[namespace].get(entry) }));
    if (direct.length > 0) targets.unshift({ entry: direct[0]!, value: defined(direct) });
    const found = targets.filter(({ value }) => value !== NOTHING);
    // The twins of a module stay, since what is found in each knows its own conditions.
    const built = found.filter(({ entry }) => isBuilt(entry));
    const keepsAll = built.length === 0 || found.every(({ entry }) => isModuleDeclaration(entry));
    const values = (keepsAll ? found : built).map(({ value }) => value);
    return values.some(isProved) ? union(values.filter(isProved)) : values[0];
  }

  // prettier-ignore
  #throughWildcards(
    scope: Scope, name: string, namespace: Namespace, viewer: Scope, visited: Set<Scope> | undefined, depth: number,
  ): Value | undefined {
    const wildcards = scope.named("*");
    if (wildcards.length === 0 || depth > MAX_WILDCARD_DEPTH) return undefined;
    const seen = (visited ?? new Set<Scope>()).add(scope);
    for (const wildcard of this.#modules.builtFirst(wildcards)) {
      if (wildcard === this.#following || !this.#isVisible(wildcard, viewer)) continue;
      for (const source of optionsOf(this.#targets.type.get(wildcard))) {
        const module = scopeOfModule(source);
        if (module && seen.has(module)) continue;
        const importer = moduleAround(scope);
        const found = module
          ? (this.#among(module.named(name).filter((each) => this.#isVisible(each, importer)), namespace) ??
            this.#throughWildcards(module, name, namespace, importer, seen, depth + 1))
          : this.#variantOf(source, name, namespace);
        if (found) return found;
      }
    }
    return undefined;
  }

  #variantOf(source: Value, name: string, namespace: Namespace): Value | undefined {
    const type = definitionOf(this.#resolver.types.apply(source, []));
    return type?.kind === "enum" ? this.#among(type.body!.named(name), namespace) : undefined;
  }

  #isVisible(definition: Definition, viewer: Scope): boolean {
    if (definition.is(Flag.public | Flag.internal)) return true;
    const home = moduleAround(definition.scope);
    return home === viewer || this.#modules.chainOf(viewer).includes(home);
  }

  /** What an import names in one namespace; nothing if it names only things of the others. */
  #follow(entry: Definition, namespace: Namespace): Value {
    const { value } = entry;
    if (!value) return UNKNOWN;
    if (value.kind === "import") return namespace === "type" ? this.#resolver.rules.module(value) : NOTHING;
    const outer = this.#following;
    this.#following = entry;
    try {
      const found = this.#path(value, namespace);
      if (found) return found;
      return NAMESPACES.value.some((other) => other !== namespace && this.#path(value, other)) ? NOTHING : UNKNOWN;
    } finally {
      this.#following = outer;
    }
  }

  #path(path: Expression, namespace: Namespace): Value | undefined {
    if (path.kind === "name") {
      const found = this.#first(path, namespace);
      return (
        found ?? (namespace === "type" && !this.#first(path, "macro") ? this.#undeclared(path, "type") : undefined)
      );
    }
    if (path.kind !== "member") return UNKNOWN;
    const found = optionsOf(this.#path(path.operand, "type") ?? UNKNOWN).flatMap((qualifier) => {
      const module = scopeOfModule(qualifier);
      if (module)
        return this.inModule(module, path.name, namespace) ?? this.fromOutsideWildcard(module, path.name) ?? [];
      if (isProved(qualifier)) return this.#variantOf(qualifier, path.name, namespace) ?? [];
      return this.#resolver.members.of(qualifier, path.name, "type", path.file);
    });
    return found.length > 0 ? union(found) : undefined;
  }

  /** A crate that any module may name: a dependency, the package's library, or an `extern crate` of the root. */
  crateNamed(name: string, from: SourceFile): Value | undefined {
    if (from.isOutside) return undefined;
    const declared = this.#modules.rootOf(from).named(name);
    const external = declared.filter((each) => each.value?.kind === "import" && !each.form);
    return this.#among(external, "type") ?? this.dependency(name, from);
  }

  dependency(name: string, from: SourceFile): Value | undefined {
    const owner = this.#modules.packageOf(from);
    const dependencies = owner && this.#modules.cargo.dependenciesOf(owner);
    if (!dependencies?.has(name)) return undefined;
    const target = dependencies.get(name);
    const file = target && this.#resolver.project.source(target.library);
    return file ? moduleValue(file.top) : outside(name);
  }

  /** `macro_rules!` reaches into the modules that follow it, and with `#[macro_use]` out of its own. */
  #textualMacro(name: string, from: Scope): Value | undefined {
    const modules = this.#modules;
    if (from.file.isOutside || this.#resolver.declarations.all(name).length === 0) return undefined;
    const chain = modules.chainOf(moduleAround(from));
    const reaches = (macro: Definition) => {
      for (const module of modules.chainOf(moduleAround(macro.scope))) {
        if (chain.includes(module)) return true;
        const declaration = module.owner ?? modules.declarationOf(module.file);
        if (!declaration || !hasAttribute(declaration, "macro_use")) break;
      }
      return hasAttribute(macro, "macro_export");
    };
    const root = modules.rootOf(from.file);
    const lenders = root.definitions.filter((each) => each.isAlias && !each.form && hasAttribute(each, "macro_use"));
    const lent = lenders.flatMap((each) => scopeOfModule(this.#targets.type.get(each)) ?? []);
    return (
      this.#macrosNamed(name, reaches, root) ?? lent.map((other) => this.inModule(other, name, "macro")).find(Boolean)
    );
  }

  #macrosNamed(name: string, accepts: (macro: Definition) => boolean, root: Scope): Value | undefined {
    const macros = this.#resolver.declarations
      .all(name)
      .filter((each) => each.kind === "macro" && this.#modules.rootOf(each.file) === root && accepts(each));
    return this.#among(macros, "macro");
  }

  /** A name that a module does not declare may come by its `use other::*`. */
  fromOutsideWildcard(scope: Scope, name: string): Value | undefined {
    const sources = scope.named("*").flatMap((each) => (each === this.#following ? [] : this.#targets.type.get(each)));
    const source = sources.find(({ is }) => is === "outside");
    return source && this.#resolver.members.of(source, name, "type", scope.file);
  }

  /** It is standard, another crate's, or made by a macro that we cannot expand. */
  #undeclared(expression: Expression, use: Use): Value {
    const { name, scope } = expression;
    if (expression.is(Flag.decorated)) return outside(`${name}!`);
    if (DESCRIBED_NAMES.test(name)) return this.#resolver.types.outside(`std.${name}`);
    const isCrate = (use === "type" || expression.is(Flag.imported)) && /^[a-z]/.test(name);
    if (isCrate || OTHER_STANDARD_NAMES.test(name)) return outside(name);
    return this.fromOutsideWildcard(moduleAround(scope), name) ?? UNKNOWN;
  }
}
