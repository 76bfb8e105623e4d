// What a name means: in blocks, in classes and their bases, and in namespaces.
import { type Definition, type Expression, Flag, type Scope, type SourceFile } from "../../native/facts/index.ts";
import { cached } from "../../resolve/memo.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import type { Use } from "../../resolve/rules.ts";
import {
  type Defined, type Instance, UNKNOWN, type Value, defined, definitionOf, instance, outside, union,
} from "../../resolve/values.ts"; // prettier-ignore
import { areAlternatives, inSameBranch, isDormant } from "./branches.ts";
import { type Linker, lastNameOf } from "./linker.ts";
import { type Namespaces, lendsMembers, outerKey } from "./namespaces.ts";
import { preferring } from "../nearness.ts";
import { pointeeOf } from "./pointers.ts";
import { type Visibility, isHeader, isInternal, nearest } from "./visibility.ts";

const MAX_NAMESPACES_USED = 64;

const isFunction = (each: Definition) => each.isCallable && each.kind !== "macro";

export function fits(definition: Definition, use: Use): boolean {
  if (definition.kind === "constructor" || definition.form === "generated" || definition.is(Flag.hidden)) return false;
  if (definition.kind === "macro") return use === "call" || definition.form !== "function";
  return use !== "type" || !(definition.isCallable || definition.isVariable);
}

/** A name as it is sought. In `typedef struct A A`, the first `A` does not mean the alias that it stands in. */
interface Query {
  name: string;
  use: Use;
  from: SourceFile;
  at?: Expression;
}

export class Lookup {
  readonly #resolver: Resolver;
  readonly #namespaces: Namespaces;
  readonly #visibility: Visibility;
  readonly #linker: Linker;

  constructor(resolver: Resolver, namespaces: Namespaces, visibility: Visibility, linker: Linker) {
    this.#resolver = resolver;
    this.#namespaces = namespaces;
    this.#visibility = visibility;
    this.#linker = linker;
  }

  name(at: Expression, use: Use): Value {
    const query = { name: at.name, use, from: at.file, at };
    const keys: string[] = [];
    const found = this.#outwards(query, at, keys);
    if (found) return found;
    // In `Lock guard(mutex);` the argument reads as a type.
    const variable = use === "type" ? this.#outwards({ ...query, use: "value" }, at, []) : undefined;
    if (definitionOf(variable)?.isVariable || (at.is(Flag.called) && variable)) return variable!;
    return (
      this.#unseen(keys, query) ??
      (this.#mayBeGenerated(query) || this.#mayInherit(at.scope) ? UNKNOWN : outside(at.name))
    );
  }

  /** @param keys gets the namespaces that were searched */
  #outwards(query: Query, at: Expression, keys: string[]): Value | undefined {
    const { declarations } = this.#resolver;
    for (let scope: Scope | undefined = at.scope; scope; scope = scope.parent) {
      const { owner } = scope;
      const key = this.#namespaces.keyOfScope(scope);
      // What stands before a definition's name, such as its result and its class, is looked up from outside it.
      const isInside = !owner || at.start > owner.nameStart || owner.kind === "struct" || owner.kind === "enum";
      let found =
        key === undefined
          ? this.#inBlock(scope, query, at)
          : isInside
            ? this.#inNamespaces(key, query, keys)
            : undefined;
      if (found) return found;
      if (!owner || key !== undefined || (owner.hasOwner && at.start <= owner.nameStart)) continue;
      if (owner.hasMembers && isInside) found = this.#inEnclosingType(owner, query);
      for (let outer = declarations.ownerOf(owner); outer && !found; outer = declarations.containerOf(outer)) {
        if (outer.kind === "namespace") {
          found = this.#inNamespaces(this.#namespaces.keyOf(outer), query, keys);
          break;
        }
        if (outer.hasMembers) found = this.#inEnclosingType(outer, query);
      }
      if (found) return found;
    }
    return undefined;
  }

  #inBlock(scope: Scope, query: Query, at: Expression): Value | undefined {
    // In `x(x)` among a constructor's initialisers, the first is the member.
    const onlyTypeParameters = scope.owner?.hasMembers || (at.is(Flag.written) && at.is(Flag.called));
    const own = this.#namedIn(scope, query.name).filter((each) =>
      onlyTypeParameters ? each.kind === "typeParameter" : each.nameStart < at.start || each.kind === "parameter",
    );
    const found = this.#choose(own.length > 1 ? this.#fitting(own, query).slice(-1) : own, query);
    return found ?? this.#throughDirectives(scope.named("*"), query, []);
  }

  /** A namespace and those around it. */
  #inNamespaces(innermost: string, query: Query, keys: string[]): Value | undefined {
    for (let key = innermost; ; key = outerKey(key)) {
      const found = this.#inNamespace(key, query, keys);
      if (found || key === "") return found;
    }
  }

  #inNamespace(key: string, query: Query, keys: string[]): Value | undefined {
    if (keys.includes(key) || keys.length > MAX_NAMESPACES_USED) return undefined;
    keys.push(key);
    const { name, from, at } = query;
    // C has no overloads, so a file's own definition is the answer, however many other files use the name.
    const own = from.language === "c" ? this.#fitting(from.top.named(name), query) : undefined;
    if (own?.some((each) => !each.is(Flag.declaration) && each.kind !== "macro")) return this.#choose(own, query);
    const found = this.#choose(this.#namespaces.visible(key, name, from), query);
    if (found) return found;
    const directives = this.#namespaces.directives(key, from);
    // A directive's own name is sought through the earlier ones alone.
    const earlier = directives.filter((each) => each.file !== at?.file || each.end <= at.start);
    return this.#throughDirectives(earlier, query, keys);
  }

  #throughDirectives(directives: readonly Definition[], query: Query, keys: string[]): Value | undefined {
    const found: Value[] = [];
    for (const directive of directives) {
      if (query.at && directive.file === query.at.file && directive.end > query.at.start) continue;
      const used = this.#usedBy(directive);
      const value =
        used?.kind === "namespace"
          ? this.#inNamespace(this.#namespaces.keyOf(used), query, keys)
          : used?.body && this.#choose(used.body.named(query.name), query);
      if (value) found.push(value);
    }
    return found.length > 1 ? mergeOverloads(found) : found[0];
  }

  readonly #used = new Map<Definition, Definition | undefined>();

  #usedBy(directive: Definition): Definition | undefined {
    if (!this.#used.has(directive)) {
      this.#used.set(directive, undefined);
      this.#used.set(
        directive,
        directive.value && definitionOf(this.#resolver.evaluator.denoteAs(directive.value, "type")),
      );
    }
    return this.#used.get(directive);
  }

  /** For a name that the file's includes do not declare. Undefined if the project has nothing that it could mean. */
  #unseen(keys: readonly string[], query: Query): Value | undefined {
    const { name, from, use } = query;
    const namesakes = keys.map((key) => this.#fitting(this.#namespaces.all(key, name), query));
    if (namesakes.every((each) => each.length === 0)) return undefined;
    const host = this.#visibility.hostOf(from);
    for (const key of host === from ? [] : keys) {
      const found = this.#choose(this.#namespaces.visible(key, name, host), query);
      if (found) return found;
    }
    for (const definitions of namesakes) {
      const shared = definitions.filter((each) => !isInternal(each) || isHeader(each.file));
      if (shared.length === 0) continue;
      // A type that is only declared here is defined elsewhere. A function would need a prototype.
      const types =
        use === "type"
          ? nearest(
              preferring(shared, ({ file }) => isHeader(file)),
              from,
            )
          : [];
      const isOneFile = types.length > 0 && types.every(({ file }) => file === types[0]!.file);
      return isOneFile ? this.#choose(types, query) : UNKNOWN;
    }
    return undefined;
  }

  /** Macros declare objects, and name types after classes: `NodePtr`, `Node_Ref`. */
  #mayBeGenerated({ name, use, from }: Query): boolean {
    if (from.language === "c" || use === "call") return false;
    if (use === "value") return true;
    const stem = /^(.{2,}?)(?:_[a-z]+|_?[A-Z][a-z]+)$/.exec(name)?.[1];
    return stem !== undefined && this.#resolver.declarations.all(stem).some((each) => each.hasMembers);
  }

  /** Whether a bare name may be a member of a class that could not be found. */
  #mayInherit(scope: Scope): boolean {
    const { hierarchy, types } = this.#resolver;
    const giver = types.selfGiverAt(scope);
    if (!giver?.isCallable || giver.form === "generated") return false;
    const self = definitionOf(types.selfAt(scope));
    return !self || hierarchy.ancestry(self).opaque?.is === "unknown";
  }

  #fitting(definitions: readonly Definition[], { use, at }: Query): readonly Definition[] {
    const holdsName = (each: Definition) =>
      each.file === at?.file && each.start <= at.start && at.start < each.end && !each.hasMembers && !isFunction(each);
    return definitions.filter(
      (each) =>
        fits(each, use) && !((each.kind === "type" || each.kind === "macro" || each.isAlias) && holdsName(each)),
    );
  }

  /** The meaning of one scope's definitions of a name. */
  #choose(definitions: readonly Definition[], query: Query): Value | undefined {
    if (definitions.length === 0) return undefined;
    const { names } = this.#resolver;
    let found = this.#fitting(definitions, query);
    if (found.length <= 1) return names.follow(found, query.use);
    // A macro beside a real definition stands in for it in some other configuration, or wraps it.
    found = preferring(found, ({ kind }) => kind !== "macro");
    if (found.some(isFunction)) {
      const functions = this.#linker.distinct(found.filter(isFunction), query.from);
      const used = found.filter((each) => each.isAlias).map((alias) => names.follow([alias], query.use)!);
      return mergeOverloads([defined(functions), ...used]);
    }
    if (query.use !== "type") found = preferring(found, (each) => each.isVariable);
    const types = found.filter((each) => each.hasMembers || each.kind === "namespace");
    // A typedef names the struct beside it, unless it is the other branch of an `#if`.
    if (types.length > 0) found = found.filter((each) => types.includes(each) || areAlternatives(each, types[0]!));
    if (found[0]!.kind === "namespace") return defined(found);
    found = preferring(found, (each) => each.form !== "specialization" && !each.is(Flag.declaration));
    found = preferring(nearest(found, query.from), (each) => !isDormant(each) || isDormant(query.at?.scope.enclosing));
    if (query.at) found = inSameBranch(found, query.at);
    const areTypes = found.every((each) => each.hasMembers || each.kind === "type");
    return areTypes ? union(found.map((each) => defined([each]))) : names.follow(found, query.use);
  }

  #namedIn(scope: Scope, name: string): readonly Definition[] {
    const own = scope.named(name);
    return own.length > 0 ? own : this.#lenders(scope).flatMap((lender) => this.#namedIn(lender.body!, name));
  }

  readonly #lenders = cached((scope: Scope) => scope.definitions.filter(lendsMembers));

  #inEnclosingType(type: Definition, query: Query): Value | undefined {
    return this.#inClass(this.#selfOf(type), query);
  }

  /** A nested class also depends on the type parameters of the classes around it. */
  readonly #selfOf = cached((type: Definition) => {
    const bound = new Map<Definition, Value>();
    for (let each: Definition | undefined = type; each?.hasMembers; each = each.parent) {
      for (const definition of this.#resolver.types.parametersOf(each))
        bound.set(definition, { is: "typeParameter", definition });
    }
    return instance(type, bound, true);
  });

  /** `receiver.name` or `Qualifier::name`. */
  member(receiver: Value, name: string, use: Use, from: SourceFile, standard: () => Value | undefined) {
    const query = { name, use, from };
    const owner = definitionOf(receiver);
    if (receiver.is === "namespace" || owner?.kind === "namespace") {
      const key = owner ? this.#namespaces.keyOf(owner) : "";
      const keys: string[] = [];
      const found = this.#inNamespace(key, query, keys) ?? this.#unseen(keys, query);
      return found ?? (key === "" || /^std\b/.test(key) ? outside(key ? `${key}.${name}` : name) : undefined);
    }
    const pointee = name === "operator()" ? pointeeOf(receiver) : undefined;
    if (pointee) return this.#resolver.members.find(pointee, name, use, from);
    const isClass = (receiver.is === "instance" || receiver.is === "defined") && owner!.hasMembers;
    return isClass ? this.#inClass(receiver, query) : standard();
  }

  #inClass(receiver: Instance | Defined, query: Query): Value | undefined {
    const { hierarchy } = this.#resolver;
    const self = receiver.is === "instance" ? receiver : instance(receiver.definitions[0]!, receiver.bound);
    for (const type of hierarchy.ancestry(self.type).order) {
      // Within a class, its name and those of its bases need no qualifier.
      if (type.name === query.name && (query.at || receiver.is === "defined")) return defined([type], self.bound);
      const own = this.#namedIn(type.body!, query.name).filter(({ kind }) => kind !== "typeParameter");
      const found = this.#choose(own, query) ?? this.#nestedElsewhere(type, query);
      if (found)
        return found.is === "defined" ? defined(found.definitions, hierarchy.bindingsOf(self), receiver) : found;
    }
    return undefined;
  }

  /** `struct Table::Rep { }`, which the class only declares. */
  #nestedElsewhere(type: Definition, { name, use }: Query): Value | undefined {
    if (use === "value" || type.file.language === "c" || type.file.isOutside) return undefined;
    const nested = this.#typesWithOwner(name).filter(
      (each) => lastNameOf(each.owner!) === type.name && this.#resolver.declarations.ownerOf(each) === type,
    );
    return nested.length > 0 ? defined(nested) : undefined;
  }

  readonly #typesWithOwner = cached((name: string) =>
    this.#resolver.declarations.all(name).filter((each) => each.hasOwner && each.hasMembers),
  );
}

/** Functions of one name from several places are overloads of each other. */
function mergeOverloads(values: readonly Value[]): Value {
  const functions = values.flatMap((value) => (value.is === "defined" ? value.definitions.filter(isFunction) : []));
  return functions.length > 0 ? defined([...new Set(functions)]) : values[0]!;
}
