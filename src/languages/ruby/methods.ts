// What `self` is, and which method a message to a receiver runs.
import { type Definition, type Expression, Flag, type Scope, type SourceFile } from "../../native/facts/index.ts";
import { cached } from "../../resolve/memo.ts";
import { reaching } from "../../resolve/reaching.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import { UNBOUND, UNKNOWN, type Value, defined, definitionOf, instance, outside, union } from "../../resolve/values.ts";
import { Ancestors, type Side } from "./ancestors.ts";
import type { AppliedMixins } from "./applied-mixins.ts";

const OF_OBJECTS = ["Object", "", "Kernel"];
const OF_MODULES = ["Class", "Module", ...OF_OBJECTS];
/** `self` at the top level. */
export const MAIN = outside("main", true);

/** The class itself, remembering the instance that it is the class of. */
export const classOf = (value: Value): Value =>
  value.is === "instance" ? defined([value.type], UNBOUND, value) : UNKNOWN;

/** Within a file a later definition replaces an earlier one. Between files the order of loading is not known. */
function inForce(methods: readonly Definition[], from: SourceFile): readonly Definition[] {
  if (methods.length <= 1) return methods;
  const inProject = methods.filter(({ file }) => !file.isOutside);
  const near = inProject.filter(({ file }) => file === from);
  const chosen = near.length > 0 ? near : inProject;
  return chosen.every(({ scope }) => scope === chosen[0]!.scope) ? reaching(chosen, undefined, true) : chosen;
}

export class Methods {
  readonly #resolver: Resolver;
  readonly #ancestors: Ancestors;

  constructor(resolver: Resolver, applied: AppliedMixins) {
    this.#resolver = resolver;
    this.#ancestors = new Ancestors(resolver, applied);
  }

  selfAt(scope: Scope): Value {
    let inDefinedMethod = false;
    for (let owner = scope.enclosing; owner; owner = owner.parent) {
      if (owner.form === "rebound") return UNKNOWN;
      inDefinedMethod ||= owner.form === "method";
      if (owner.isCallable && owner.is(Flag.closure) && owner.kind !== "method") continue;
      if (owner.isCallable)
        return inDefinedMethod && !this.#isStatic(owner) ? UNKNOWN : this.selfOfMethod(owner, inDefinedMethod);
      const isSingleton = owner.kind === "extension";
      return this.#selfOf(
        isSingleton ? this.#resolver.declarations.ownerOf(owner) : owner,
        isSingleton || !inDefinedMethod,
      );
    }
    return MAIN;
  }

  selfOfMethod(method: Definition, asInstance = false): Value {
    if (method.scope.id === 0 && !method.hasOwner) return MAIN;
    return this.#selfOf(this.#resolver.declarations.containerOf(method), !asInstance && this.#isStatic(method));
  }

  #selfOf(type: Definition | undefined, isStatic: boolean): Value {
    const self = type ? instance(this.#resolver.declarations.canonical(type), UNBOUND, true) : UNKNOWN;
    return isStatic ? classOf(self) : self;
  }

  #isStatic(method: Definition): boolean {
    return method.scope.owner?.kind === "extension" || this.#resolver.declarations.isStatic(method);
  }

  #sideOf(receiver: Value): Side | undefined {
    const type = definitionOf(receiver);
    const isType = type?.kind === "class" || type?.kind === "module";
    return isType ? this.#ancestors.side(type, receiver.is === "defined") : undefined;
  }

  #onSide({ type, isStatic, isLent }: Side, named: readonly Definition[]): readonly Definition[] {
    const methods = named.filter((each) => each.isCallable);
    if (isLent) return methods.filter(isLentByHook);
    const onSide = methods.filter((each) => this.#isStatic(each) === isStatic);
    return onSide.length > 0 || !isStatic || type.kind !== "module" ? onSide : methods.filter(isModuleFunction);
  }

  #search(chain: readonly Side[], name: string, receiver: Value, from: SourceFile): Value | undefined {
    const { declarations } = this.#resolver;
    for (let index = 0; index < chain.length; index++) {
      const named = declarations.ownMembers(chain[index]!.type, name);
      const own = named.length > 0 ? this.#onSide(chain[index]!, named) : named;
      if (own.length > 0) return defined(inForce(own, from), UNBOUND, receiver);
    }
    return undefined;
  }

  /** The methods that are defined directly in one of some core classes, by the project or by Ruby. */
  ofCore(keys: readonly string[], name: string, receiver: Value, from: SourceFile): Value | undefined {
    for (const key of keys) {
      const named = this.#resolver.declarations.under(key, name);
      const methods = named.length > 0 ? named.filter((each) => each.isCallable && !this.#isStatic(each)) : named;
      if (methods.length > 0) return defined(inForce(methods, from), UNBOUND, receiver);
      const mixedIn = this.#search(this.#mixinsOfCore(key), name, receiver, from);
      if (mixedIn) return mixedIn;
    }
    return undefined;
  }

  readonly #mixinsOfCore = cached((key: string) => {
    const type = this.#resolver.declarations.under("", key).find(({ kind }) => kind === "class" || kind === "module");
    const side = type && this.#ancestors.side(type, false);
    return side ? this.#ancestors.chainOf(side).filter((each) => each !== side) : [];
  });

  /** A method of `main` or of a core class's instance. Only `self` reaches the private methods of the top level. */
  ofBuiltin(type: string, name: string, receiver: Value, from: SourceFile): Value | undefined {
    return this.ofCore(receiver === MAIN ? OF_OBJECTS : [type, "Object"], name, receiver, from);
  }

  of(receiver: Value, name: string, from: SourceFile): Value | undefined {
    const side = this.#sideOf(receiver);
    if (!side) return undefined;
    return (
      this.#search(this.#ancestors.chainOf(side), name, receiver, from) ??
      this.#inHosts(side, name, receiver, from, (chain) => chain) ??
      this.ofCore(side.isStatic ? OF_MODULES : OF_OBJECTS, name, receiver, from)
    );
  }

  /** A module's code may call what the classes that mix it in provide. */
  #inHosts(side: Side, name: string, self: Value, from: SourceFile, part: (chain: readonly Side[]) => readonly Side[]) {
    if (side.type.kind !== "module" || side.isStatic) return undefined;
    const { declarations } = this.#resolver;
    const hosts = declarations.all(name).length > 0 || name === "new" ? this.#ancestors.hostsOf(side.type) : [];
    const found = hosts.map((host) => this.#search(part(this.#ancestors.chainOf(host)), name, self, from));
    const known = found.filter((each) => each !== undefined);
    if (known.length > 0) return union(known.length < found.length ? [...known, UNKNOWN] : known);
    const isOnClasses = side.type.name === "ClassMethods" || (hosts.length > 0 && hosts.every((host) => host.isStatic));
    return isOnClasses ? this.ofCore(OF_MODULES, name, UNKNOWN, from) : undefined;
  }

  /** The next method of the same name after the one that `super` is written in. */
  superOf({ scope, file }: Expression): Value {
    const method = methodAround(scope);
    const self = this.selfAt(scope);
    const side = this.#sideOf(self);
    if (!method || !side) return UNKNOWN;
    const rest = (chain: readonly Side[]) => chain.slice(chain.indexOf(side) + 1);
    const found =
      this.#search(rest(this.#ancestors.chainOf(side)), method.name, self, file) ??
      this.#inHosts(side, method.name, self, file, rest);
    if (found) return found;
    if (side.isStatic && method.name === "new") return this.ofCore(["Class"], "new", self, file) ?? UNKNOWN;
    const { order, opaque } = this.#resolver.hierarchy.ancestry(side.type);
    const isOpen =
      side.type.kind === "module" ||
      opaque?.is === "unknown" ||
      order.some((each) => this.#ancestors.hasUncertainSuperclass(each));
    return isOpen ? UNKNOWN : outside("super", true);
  }

  /** The method that an alias copies, which is the one in force where the alias stands. */
  aliased(alias: Definition, name: string): Value | undefined {
    const earlier = alias.scope.named(name).findLast((each) => each.isCallable && each.start < alias.start);
    return earlier && defined([earlier], UNBOUND, this.selfOfMethod(alias));
  }

  /** The assignments to an instance or class variable of a receiver. */
  variable(self: Value, name: string): Value | undefined {
    const side = this.#sideOf(self);
    if (!side) return undefined;
    const isShared = name.startsWith("@@");
    const chain = this.#ancestors.chainOf(isShared ? this.#ancestors.side(side.type, false) : side);
    const fields = chain.flatMap(({ type, isStatic }) =>
      this.#resolver.declarations
        .ownMembers(type, name)
        .filter(({ value }) => isShared || !value || (this.selfAt(value.scope).is === "defined") === isStatic),
    );
    return fields.length > 0 ? defined(fields, UNBOUND, self) : undefined;
  }
}

export function methodAround(scope: Scope): Definition | undefined {
  let owner = scope.enclosing;
  while (owner?.is(Flag.closure) && !owner.name && owner.form !== "method") owner = owner.parent;
  return owner?.isCallable && owner.name ? owner : undefined;
}

/** `def self.name` or `class << self` within `included do`. */
const isLentByHook = ({ form, parent }: Definition) =>
  form === "lent" || (parent?.kind === "extension" && parent.parent?.form === "hook");

/** It follows a bare `module_function`, or its module names some methods as such later on. */
function isModuleFunction({ flags, file, scope, start }: Definition): boolean {
  const later = () =>
    file.expressions(["name"], "module_function").some((at) => at.scope === scope && at.start > start);
  return (flags & Flag.exported) !== 0 || later();
}
