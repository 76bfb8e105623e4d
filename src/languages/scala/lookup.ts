// What a name means in Scala: the innermost scope that defines, inherits or imports it decides.
import { posix } from "node:path";
import { groupBy } from "../../group-by.ts";
import { type Definition, type Expression, Flag, type Scope, type SourceFile } from "../../native/facts/index.ts";
import { cached } from "../../resolve/memo.ts";
import type { Use } from "../../resolve/rules.ts";
import { UNKNOWN, type Value, defined, definitionOf, instance, outside } from "../../resolve/values.ts";
import { packageClausesOf, packageOf } from "../java/packages.ts";
import type { Jvm } from "../jvm/jvm.ts";
import { Lookup, type Place, isExtension, only } from "../jvm/lookup.ts";
import { companionOf, isObject } from "../jvm/shapes.ts";
import { Conversions } from "./conversions.ts";

const isPlain = (definition: Definition) => !isExtension(definition);

/** The packages whose members a file sees, innermost first. After `package a.b`, those of `a` are not among them. */
const openPackagesOf = (file: SourceFile): string[] => {
  const clauses = packageClausesOf(file);
  return clauses.length > 0 ? clauses.map((_, at) => clauses.slice(0, at + 1).join(".")).reverse() : [""];
};

export class ScalaLookup extends Lookup {
  protected readonly prelude = "scala/prelude.scala.txt";
  protected readonly standardPackages = /^scala(?:\.[a-z]+)*$/;
  protected readonly listType = "Seq";
  readonly #conversions: Conversions;
  readonly #openPackagesOf = cached(openPackagesOf);

  constructor(jvm: Jvm) {
    super(jvm);
    this.#conversions = new Conversions(jvm);
  }

  protected lexical(name: Expression, use: Use): Value {
    if (name.name === "_root_") return outside("");
    const [found] = this.#meaningsOf(name, use);
    if (found) return found;
    if (use === "type" || name.is(Flag.imported) || /^[A-Z]/.test(name.name)) return outside(name.name);
    return this.#mayBeImported(name) ? UNKNOWN : outside(name.name, this.#inheritsFromOutside(name));
  }

  #mayBeImported({ scope: from, start }: Expression): boolean {
    for (let scope: Scope | undefined = from; scope; scope = scope.parent) {
      if (this.#wildcardsAt(scope, start).some((each) => this.#sourceOf(each).is === "unknown")) return true;
    }
    return false;
  }

  #inheritsFromOutside({ scope }: Expression): boolean {
    for (let owner = scope.enclosing; owner; owner = owner.parent)
      if (owner.hasMembers && this.resolver.hierarchy.ancestry(owner).opaque) return true;
    return false;
  }

  /** All that the name means at each level around a place, innermost first. */
  *#meaningsOf(place: Place, use: Use): Generator<Value, undefined> {
    const { name, file } = place;
    for (let scope: Scope | undefined = place.scope, inner; scope; inner = scope, scope = scope.parent) {
      const found = this.#definedIn(scope, inner, place, use) ?? this.#importedInto(scope, place, use);
      if (found) yield found;
    }
    for (const key of file.isOutside ? [] : this.#openPackagesOf(file)) {
      const found = this.inPackage(key, name, use, file);
      if (found) yield found;
    }
    const standard = this.standard(name, use, file);
    if (standard) yield standard;
  }

  #definedIn(scope: Scope, inner: Scope | undefined, place: Place, use: Use): Value | undefined {
    const { declarations, types } = this.resolver;
    const { name, file, start } = place;
    const { owner } = scope;
    if (owner?.kind === "namespace") return this.inPackage(declarations.keyOf(owner) ?? "", name, use, file);
    if (!scope.parent) {
      // The file's own definitions come before its imports, and the rest of its package after them.
      const isOwn = !file.isOutside && this.inBlock(scope, name, use, start);
      return isOwn ? this.inPackage(this.#openPackagesOf(file)[0]!, name, use, file) : undefined;
    }
    if (!owner?.hasMembers) return this.inBlock(scope, name, use, start);
    const own = scope
      .named(name)
      .filter(({ kind, form }) => (use === "type" ? kind === "typeParameter" : form === "self"));
    if (own.length > 0) return defined(own);
    if (this.namesSupertype(place, owner)) return undefined;
    // In `extends Base(size)`, only the class's own parameters are in scope.
    if (inner?.named("extends").length)
      return only(
        this.inBlock(scope, name, use, start),
        ({ kind, form }) => kind === "parameter" || form === "parameter",
      );
    const self = types.selfOf(owner);
    return this.#ownMember(self, place, use) ?? this.copyOf(self, place);
  }

  #wildcardsAt(scope: Scope, position: number): readonly Definition[] {
    return scope.wildcards.filter((each) => each.value && each.end <= position);
  }

  #sourceOf(wildcard: Definition): Value {
    const { evaluator } = this.resolver;
    return evaluator.evaluate(wildcard.value!);
  }

  #importedInto(scope: Scope, place: Place, use: Use): Value | undefined {
    const { names } = this.resolver;
    const { name, start, file } = place;
    const imports = scope.named(name).filter((each) => each.isAlias && each.end <= start);
    const single = imports.findLast(({ form }) => form !== "excluded");
    if (single) return names.follow([single], use);
    for (const wildcard of this.#wildcardsAt(scope, start).toReversed()) {
      if (wildcard.form === "given" || imports.some((each) => each.start === wildcard.start)) continue;
      const source = this.#sourceOf(wildcard);
      if (source.is === "unknown") continue;
      const found =
        source.is === "outside" ? this.inPackage(source.name, name, use, file) : this.#ownMember(source, place, use);
      if (found) return found;
    }
    return undefined;
  }

  /** A member, or a package within the package. */
  override inPackage(key: string, name: string, use: Use, from: SourceFile): Value | undefined {
    const found = super.inPackage(key, name, use, from);
    if (found) return found;
    const inner = key === "" ? name : `${key}.${name}`;
    const isStandard = /^scala\.collection\.(?:im)?mutable$/.test(inner);
    return isStandard || (/^[a-z]/.test(name) && use !== "call" && this.#isPackage(inner))
      ? outside(inner)
      : this.#inherited(key, name, use, from);
  }

  /** A package has what its package object inherits. */
  #inherited(key: string, name: string, use: Use, from: SourceFile): Value | undefined {
    const object = this.#packageObjectOf(key);
    const { hierarchy, members } = this.resolver;
    for (const { value } of object ? hierarchy.supertypesOf(object) : []) {
      const found = value.is === "instance" ? members.find(value, name, use, from) : undefined;
      if (found) return found;
    }
    return undefined;
  }

  readonly #packageObjectOf = cached((key: string) => {
    const dot = key.lastIndexOf(".");
    return this.resolver.declarations
      .under(key.slice(0, Math.max(0, dot)), key.slice(dot + 1))
      .find(({ kind, supertypes }) => kind === "namespace" && supertypes.length > 0);
  });

  /** A package that has files of its own is found by their clauses, and one that only holds others by its folder. */
  readonly #isPackage = cached((key: string) => {
    const name = key.slice(key.lastIndexOf(".") + 1);
    if (!this.#folderNames().has(name) && this.resolver.project.pathsWith(name, "declared").length === 0) return false;
    const isWithin = (file: SourceFile | undefined) => !!file && `${packageOf(file)}.`.startsWith(`${key}.`);
    const declares = this.resolver.declarations
      .all(name)
      .some(({ kind, file }) => kind === "package" && isWithin(file));
    return (
      declares || (this.#folderNames().get(name) ?? []).some((path) => isWithin(this.resolver.project.source(path)))
    );
  });

  #samples: Map<string, string[]> | undefined;

  /** For the name of each folder, one source file from within every folder of that name. */
  #folderNames(): Map<string, string[]> {
    if (this.#samples) return this.#samples;
    const { family, project } = this.resolver;
    const sampleIn = new Map<string, string>();
    for (const path of project.paths.filter((each) => project.familyAt(each) === family.name)) {
      for (let folder = posix.dirname(path); folder !== "." && !sampleIn.has(folder); folder = posix.dirname(folder))
        sampleIn.set(folder, path);
    }
    const byName = groupBy(sampleIn.keys(), (folder) => posix.basename(folder));
    return (this.#samples = new Map(
      [...byName].map(([name, folders]) => [name, folders.map((each) => sampleIn.get(each)!)]),
    ));
  }

  #ownMember(receiver: Value, place: Place, use: Use): Value | undefined {
    const { members } = this.resolver;
    const { name, file } = place;
    if (receiver.is === "tuple" && /^_\d+$/.test(name)) return receiver.items[Number(name.slice(1)) - 1];
    const key = receiver.is === "defined" ? this.resolver.declarations.keyOf(receiver.definitions[0]!) : undefined;
    if (key !== undefined) return this.inPackage(key, name, use, file);
    const self = this.asCollection(receiver);
    const found = this.memberOf(self, place, use) ?? this.#inEnum(self, place, use);
    if (use !== "value") return found;
    return this.jvm.interop.withoutParentheses(found, () => members.find(self, name, "call", file));
  }

  /** An enum's cases are written in it, and are members of its object. */
  #inEnum(receiver: Value, { name, file }: Place, use: Use): Value | undefined {
    const object = receiver.is === "instance" && isObject(receiver.type) ? receiver.type : undefined;
    const enumeration = object?.scope.named(object.name).find(({ kind }) => kind === "enum");
    const found = enumeration && this.resolver.members.find(instance(enumeration), name, use, file);
    return only(found, ({ form }) => form === "enum" || form === "case");
  }

  protected ofValue(member: Expression, use: Use, receiver: Value, standard: () => Value): Value {
    const { operand } = member;
    if (operand.kind === "super") return standard();
    if (receiver.is === "unknown" || receiver.is === "union" || operand.start === member.start) return UNKNOWN;
    const own = only(this.#ownMember(receiver, member, use), isPlain);
    if (own && own.is !== "outside") return own;
    const found =
      this.copyOf(receiver, member) ?? this.#extension(receiver, member, use) ?? this.#converted(receiver, member, use);
    return found ?? own ?? only(standard(), isPlain) ?? UNKNOWN;
  }

  /** The objects that the compiler also searches for a type: its own and its ancestors' companions, and those around it. */
  #implicitScopeOf(receiver: Value): Value[] {
    const type = definitionOf(receiver);
    const order = type ? this.resolver.hierarchy.ancestry(type).order : [];
    const objects = order.flatMap((each) => [
      companionOf(each) ?? each.scope.named(each.name).find(isObject),
      each.parent,
    ]);
    return objects.flatMap((each) => (each && isObject(each) ? instance(each) : []));
  }

  /** What a name means at a place or in a type's implicit scope. */
  *#inReach(receiver: Value, place: Place, use: Use): Generator<Value | undefined> {
    yield* this.#meaningsOf(place, use);
    for (const object of this.#implicitScopeOf(receiver)) yield this.memberOf(object, place, use);
  }

  #extension(receiver: Value, member: Expression, use: Use): Value | undefined {
    const declared = this.#extensionsNamed(member.name);
    if (declared.length === 0 && !this.inBlock(member.scope, member.name, use, member.start)) return undefined;
    for (const level of this.#inReach(receiver, member, use)) {
      const [found] = this.extensionsFor(receiver, level);
      if (found) return found;
    }
    // A given instance may bring one that no name here leads to.
    const [elsewhere] = declared.length > 0 ? this.extensionsFor(receiver, defined(declared)) : [];
    return elsewhere && UNKNOWN;
  }

  readonly #extensionsNamed = cached((name: string) => this.resolver.declarations.defined(name).filter(isExtension));

  #converted(receiver: Value, member: Expression, use: Use): Value | undefined {
    const { scope, start, file } = member;
    const isInReach = (conversion: Definition) =>
      [...this.#inReach(receiver, { name: conversion.name, scope, start, file, id: 0 }, "call")].some(
        (level) => level?.is === "defined" && level.definitions.includes(conversion),
      );
    return this.#conversions.member(receiver, member, use, isInReach);
  }

  self({ scope, operand }: Expression): Value {
    for (let owner = scope.enclosing; owner; owner = owner.parent) {
      if (owner.hasMembers && (!operand.name || operand.name === owner.name)) return this.resolver.types.selfOf(owner);
    }
    return UNKNOWN;
  }
}
