// What Kotlin and Scala share in finding a name: packages, imports, preludes and extensions.
import { groupBy } from "../../group-by.ts";
import { type Definition, type Expression, Flag, type Scope, type SourceFile } from "../../native/facts/index.ts";
import { cached } from "../../resolve/memo.ts";
import { reaching } from "../../resolve/reaching.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import type { Use } from "../../resolve/rules.ts";
import { type Defined, NOTHING, UNKNOWN, type Value, defined, outside } from "../../resolve/values.ts";
import { standardType } from "../java/ancestors.ts";
import { MAYBE, NO, YES, elementOf } from "../java/conversions.ts";
import { ARRAY } from "../java/expressions.ts";
import { BOXES } from "../java/primitives.ts";
import { readPrelude } from "../preludes.ts";
import type { Jvm } from "./jvm.ts";
import { isData, isObject, parametersOf, receiverOf } from "./shapes.ts";

/** A name at a place, which need not be written there. */
export type Place = Pick<Expression, "name" | "scope" | "start" | "file" | "id">;

const preludeAt = cached(readPrelude);

/** Both languages write the JVM's primitives with a capital. */
const BUILT_IN = new Map<string, Value>([
  ...[...BOXES.keys()].map((name) => [name.replace(/^./, (first) => first.toUpperCase()), outside(name)] as const),
  ["Unit", outside("void")],
  ["Nothing", NOTHING],
]);

export const isExtension = (definition: Definition) => receiverOf(definition) !== undefined;

/** The definitions that pass a test; any other kind of value as it is. */
export function only(value: Value | undefined, test: (definition: Definition) => boolean): Value | undefined {
  if (value?.is !== "defined" || value.definitions.every(test)) return value;
  const definitions = value.definitions.filter(test);
  return definitions.length > 0 ? { ...value, definitions } : undefined;
}

const rootOf = (type: Expression): Expression =>
  ["generic", "member", "supertype"].includes(type.kind) ? rootOf(type.operand) : type;

export abstract class Lookup {
  protected readonly jvm: Jvm;
  protected readonly resolver: Resolver;
  /** Its path under queries/. It is read when first needed. */
  protected abstract readonly prelude: string;
  /** The packages whose names the prelude outlines. */
  protected abstract readonly standardPackages: RegExp;
  /** The prelude's type whose members and extensions also stand for an array's. */
  protected abstract readonly listType: string;

  constructor(jvm: Jvm) {
    this.jvm = jvm;
    this.resolver = jvm.resolver;
  }

  protected abstract lexical(name: Expression, use: Use): Value;
  protected abstract ofValue(member: Expression, use: Use, receiver: Value, standard: () => Value): Value;
  /** What `this` is. */
  abstract self(expression: Expression): Value;

  name(name: Expression, use: Use): Value {
    return name.is(Flag.constant) ? this.#parameterLabelled(name) : forUse(this.lexical(name, use), name, use);
  }

  member(member: Expression, use: Use, standard: () => Value): Value {
    const { evaluator, members } = this.resolver;
    const { operand, name, file } = member;
    const receiver = evaluator.evaluate(operand);
    if (use !== "type" && !member.is(Flag.imported))
      return forUse(this.ofValue(member, use, receiver, standard), member, use);
    // An import names whatever has the name.
    const uses: Use[] = member.is(Flag.imported) ? [use, "call", "type"] : [use];
    const found = uses.map((each) => members.find(receiver, name, each, file));
    return forUse(found.find((each) => each?.is === "defined") ?? found[0] ?? standard(), member, use);
  }

  /** The parameter that a named argument is for. */
  #parameterLabelled(label: Expression): Value {
    const passed = this.jvm.sitesIn(label.file).argumentAround(label);
    const { matches = [], other = UNKNOWN } = passed ? this.jvm.applications.at(passed.call) : {};
    const parameters = matches.flatMap(({ definition }) =>
      parametersOf(definition).filter(({ name }) => name === label.name),
    );
    return parameters.length > 0 ? defined(parameters) : other.is === "outside" ? outside(label.name) : UNKNOWN;
  }

  inPackage(key: string, name: string, use: Use, from: SourceFile): Value | undefined {
    const { declarations } = this.resolver;
    const own = (each: Use) => (from.isOutside ? undefined : declarations.inNamespace(key, name, each, from));
    // A Java class is not something to call in Java.
    const found = own(use) ?? (use === "call" ? own("type") : undefined);
    if (found || !this.standardPackages.test(key)) return found;
    return this.#inOwnPrelude(name, use);
  }

  #inOwnPrelude(name: string, use: Use): Value | undefined {
    const { names } = this.resolver;
    return names.follow(names.fitting(preludeAt(this.prelude).top.named(name), use), use);
  }

  /** What needs no import. */
  protected standard(name: string, use: Use, from: SourceFile): Value | undefined {
    const { types } = this.resolver;
    const found = BUILT_IN.get(name) ?? this.#inOwnPrelude(name, use);
    if (found || !/^[A-Z]/.test(name)) return found;
    if (/^Any(?:Ref|Val)?$/.test(name)) return standardType(this.resolver, "Object");
    if (name === "Array") return types.prelude(ARRAY, "type");
    return this.inPackage("java.lang", name, use, from) ?? types.prelude(name, "type");
  }

  asCollection(value: Value): Value {
    const element = elementOf(value);
    return element ? this.resolver.types.apply(this.#inOwnPrelude(this.listType, "type")!, [element]) : value;
  }

  /** The definitions of a function's or a block's own scope that are in force at a name. */
  protected inBlock(scope: Scope, name: string, use: Use, position: number): Value | undefined {
    const { names } = this.resolver;
    const own = names.fitting(scope.named(name), use, (each) => !each.isAlias);
    return names.follow(reaching(own, position, false), use);
  }

  /** In the list of its supertypes, a type's members are not in scope yet. */
  protected namesSupertype(name: Place, type: Definition): boolean {
    return type.supertypes.some((each) => each.name !== "_self" && rootOf(each).id === name.id);
  }

  /** A member, or for a call also a nested class. */
  protected memberOf(receiver: Value, { name, file }: Place, use: Use): Value | undefined {
    const { members } = this.resolver;
    const found = members.find(receiver, name, use, file);
    return found ?? (use === "call" && /^[A-Z]/.test(name) ? members.find(receiver, name, "type", file) : undefined);
  }

  /**
   * The extensions among some definitions that a value has, those for the narrowest types first. Then unknown, if there
   * are others that it may have.
   */
  protected *extensionsFor(receiver: Value, level: Value | undefined): Generator<Value> {
    const { matcher, subtyping } = this.jvm;
    if (level?.is !== "defined") return;
    const candidates = level.definitions.filter(isExtension).map((definition) => {
      const wanted = matcher.typeOf(receiverOf(definition)!, level.bound);
      const value = definition.file.isOutside ? this.asCollection(receiver) : subtyping.asValue(receiver);
      const fit = subtyping.fit(value, wanted);
      return { definition, wanted, value, fit: fit === MAYBE && definition.file.isOutside ? NO : fit };
    });
    const isOpen = candidates.some(({ fit }) => fit === MAYBE);
    // One that may fit could be narrower than one that does, unless that is for the value's very type.
    const certain = candidates.filter(
      ({ fit, value, wanted }) => fit === YES && (!isOpen || subtyping.areSame(value, wanted)),
    );
    const rankOf = ({ wanted }: { wanted: Value }) =>
      certain.filter((each) => subtyping.isWithin(wanted, each.wanted)).length;
    for (const [, equals] of [...groupBy(certain, rankOf)].sort(([a], [b]) => b - a)) {
      const bound = new Map(level.bound);
      for (const { definition, wanted, value } of equals) {
        const open = this.resolver.types.parametersOf(definition);
        const found = new Map<Definition, Value>();
        this.resolver.inference.unify(wanted, value, open, found);
        for (const [parameter, type] of found) bound.set(parameter, type);
      }
      yield defined(equals.map(({ definition }) => definition), bound, receiver); // prettier-ignore
    }
    if (isOpen) yield UNKNOWN;
  }

  /** `copy` of a data class takes what its constructor does. */
  protected copyOf(receiver: Value, { name }: Place): Defined | undefined {
    const isCopy = name === "copy" && receiver.is === "instance" && isData(receiver.type);
    return isCopy ? defined([receiver.type], receiver.bound) : undefined;
  }
}

/** A Scala class and its object share a name. A type is the class, unless more follows it, and a value is the object. */
function forUse(value: Value, path: Expression, use: Use): Value {
  if (value.is !== "defined" || value.definitions.length === 1 || use === "call") return value;
  if (use === "type") return only(value, (each) => !isObject(each)) ?? value;
  const isType = (each: Definition) => each.kind === "type" || (each.hasMembers && !isObject(each));
  return path.file.language === "scala" ? (only(value, (each) => !isType(each)) ?? value) : value;
}
