// What a name means in Kotlin: a local, a member or extension of an implicit receiver, or something top-level.
import { type Definition, type Expression, Flag, type Scope } from "../../native/facts/index.ts";
import { cached } from "../../resolve/memo.ts";
import type { Use } from "../../resolve/rules.ts";
import { UNKNOWN, type Value, defined, instance, optionsOf, outside } from "../../resolve/values.ts";
import { packageOf } from "../java/packages.ts";
import { accessorOf } from "../jvm/interop.ts";
import { Lookup, isExtension, only } from "../jvm/lookup.ts";
import { companionOf, isObject, receiverOf } from "../jvm/shapes.ts";
import { calledBy } from "../jvm/sites.ts";

interface Receiver {
  readonly value: Value;
  /** The class, extension or lambda that it comes from. */
  readonly owner: Definition;
}

const isPlain = (definition: Definition) => !isExtension(definition);

function* scopesAround(from: Scope): Generator<Scope> {
  for (let scope: Scope | undefined = from; scope?.parent; scope = scope.parent) yield scope;
}

export class KotlinLookup extends Lookup {
  protected readonly prelude = "kotlin/prelude.kt.txt";
  protected readonly standardPackages = /^kotlin(?:\.[a-z]+)*$/;
  protected readonly listType = "MutableList";

  protected lexical(name: Expression, use: Use): Value {
    if (name.is(Flag.imported)) return this.inPackage("", name.name, use, name.file) ?? outside(name.name);
    if (use === "type") return this.#type(name) ?? outside(name.name);
    if (name.name === "field") {
      const property = [...scopesAround(name.scope)].find(({ owner }) => owner?.kind === "property")?.owner;
      if (property && !this.#locals(name, use).next().value) return this.resolver.variables.read(defined([property]));
    }
    const found = this.#firstApplicable(name, this.#meaningsOf(name, use));
    if (found || /^[A-Z]/.test(name.name)) return found ?? outside(name.name);
    // It may belong to a receiver that is unknown, or that a smart cast has narrowed.
    const receivers = [...this.#receiversAt(name.scope)];
    const isOpen = receivers.some(
      ({ value, owner }) => value.is === "unknown" || (!owner.hasMembers && value.is !== "outside"),
    );
    return isOpen ? UNKNOWN : outside(name.name, receivers.length > 0);
  }

  #type(name: Expression): Value | undefined {
    for (const scope of scopesAround(name.scope)) {
      const { owner } = scope;
      const own = this.inBlock(scope, name.name, "type", name.start);
      const isHeader = owner?.hasMembers && this.namesSupertype(name, owner);
      if (own && !isHeader) return own;
      if (!owner?.hasMembers || isHeader) continue;
      const found = this.memberOf(defined([owner]), name, "type");
      if (found) return found;
    }
    return this.#topLevel(name, "type").next().value;
  }

  *#meaningsOf(name: Expression, use: Use): Generator<Value | undefined> {
    for (const local of this.#locals(name, use)) yield only(local, isPlain);
    for (const { value } of this.#receiversAt(name.scope)) {
      // Something outside seems to have every member, which says nothing about it.
      if (value.is === "unknown") continue;
      if (value.is !== "outside") yield this.#ownMember(value, name, use) ?? this.copyOf(value, name);
      for (const level of this.#levelsFor(name, use)) yield* this.extensionsFor(value, level);
    }
    for (const level of this.#topLevel(name, use)) yield only(level, isPlain);
  }

  protected ofValue(member: Expression, use: Use, receiver: Value, standard: () => Value): Value {
    if (member.operand.kind === "super") {
      const found = standard();
      return found.is === "unknown"
        ? (this.#ownMember(this.resolver.types.apply(receiver, []), member, use) ?? found)
        : found;
    }
    if (receiver.is === "unknown" || optionsOf(receiver).length > 1) return UNKNOWN;
    return (
      this.#firstApplicable(member, this.#membersOf(receiver, member, use)) ?? only(standard(), isPlain) ?? UNKNOWN
    );
  }

  *#membersOf(receiver: Value, member: Expression, use: Use): Generator<Value | undefined> {
    const own = this.#ownMember(receiver, member, use);
    if (own?.is !== "outside" && own?.is !== "unknown") yield own;
    yield this.copyOf(receiver, member);
    // `Door::open` may name an extension of the class.
    const isUnbound = receiver.is === "defined" && this.jvm.sitesIn(member.file).isReference(member);
    const value = isUnbound ? this.resolver.types.apply(receiver, []) : receiver;
    for (const level of this.#levelsFor(member, use)) yield* this.extensionsFor(value, level);
  }

  #ownMember(receiver: Value, path: Expression, use: Use): Value | undefined {
    const found = only(this.memberOf(receiver, path, use), isPlain);
    if (use !== "value") return found;
    const { members } = this.resolver;
    const find = (name: string) => members.find(receiver, name, "call", path.file);
    const getter = accessorOf(path.name, false);
    // `getURL()` is the property `url`.
    const shouted = `get${path.name.replace(/^[a-z]+/, (start) => start.toUpperCase())}`;
    return this.jvm.interop.withoutParentheses(found, () =>
      path.is(Flag.written)
        ? find(accessorOf(path.name, true))
        : (find(getter) ?? find(shouted) ?? only(find(path.name), (each) => each.form === "component")),
    );
  }

  /** The first meaning that takes the arguments after the name. Failing that, the first of all. */
  #firstApplicable(path: Expression, meanings: Iterable<Value | undefined>): Value | undefined {
    const calls = this.jvm.sitesIn(path.file).callsAfter(path);
    let first: Value | undefined;
    for (const meaning of meanings) {
      if (!meaning) continue;
      if (meaning.is !== "defined" || calls.length === 0 || this.#takes(meaning, calls)) return meaning;
      first ??= meaning;
    }
    return first;
  }

  #takes(callee: Value, calls: readonly Expression[]): boolean {
    const { applications, resolver } = this.jvm;
    const { applies, holder, matches } = applications.of(callee, calls);
    if (!holder || matches.length > 0) return applies;
    // Of the variables that are not known to hold a function, only a lambda's parameter hides one.
    return holder.is(Flag.local) && resolver.variables.contentOf(holder).is === "unknown" && !holder.value;
  }

  *#locals(name: Expression, use: Use): Generator<Value, undefined> {
    for (const scope of scopesAround(name.scope)) {
      const { owner } = scope;
      if (owner?.hasMembers) {
        // A constructor's plain parameters are in scope for initialisers, and not in methods.
        const inMethod = [...scopesAround(name.scope)].some(
          (each) => each.owner?.kind === "method" && each.parent === scope,
        );
        const parameter = !inMethod && scope.named(name.name).find(({ kind }) => kind === "parameter");
        if (parameter) yield defined([parameter]);
      } else if (name.name !== "it" || owner?.parameters[0]?.form !== "it" || !this.jvm.lambdas.takesNothing(owner)) {
        const found = this.inBlock(scope, name.name, use, name.start);
        if (found) yield found;
      }
    }
  }

  /** Innermost first. */
  *#receiversAt(from: Scope): Generator<Receiver> {
    const { hierarchy, types, variables } = this.resolver;
    let seesInstances = true;
    for (const { owner } of scopesAround(from)) {
      if (owner?.hasMembers) {
        if (seesInstances || isObject(owner)) yield { owner, value: types.selfOf(owner) };
        seesInstances &&= !owner.name || owner.is(Flag.local | Flag.closure);
        for (const type of hierarchy.ancestry(owner).order) {
          const companion = companionOf(type);
          if (companion) yield { owner: companion, value: instance(companion) };
        }
      } else if (owner) {
        const parameter = receiverOf(owner);
        const value = parameter ? variables.contentOf(parameter) : !owner.name && this.jvm.lambdas.receiverOf(owner);
        if (value && value.is !== "nothing") yield { owner, value };
      }
    }
  }

  /** The places where an extension of this name may be declared, nearest first. */
  *#levelsFor(path: Expression, use: Use): Generator<Value | undefined> {
    yield* this.#locals(path, use);
    if (!path.file.isOutside && this.#isMemberExtension(path.name)) {
      for (const { value } of this.#receiversAt(path.scope))
        if (value.is !== "outside" && value.is !== "unknown") yield this.memberOf(value, path, use);
    }
    yield* this.#topLevel(path, use);
  }

  readonly #isMemberExtension = cached((name: string) =>
    this.resolver.declarations.defined(name).some((each) => each.scope.id !== 0 && isExtension(each)),
  );

  /** Single imports, the file's package, imports with a star, and the standard library. */
  *#topLevel({ name, file }: Expression, use: Use): Generator<Value, undefined> {
    const { evaluator, members, names } = this.resolver;
    const imports = file.top.named(name).filter(({ isAlias }) => isAlias);
    yield* merged(imports.map((each) => names.follow([each], use)));
    yield* merged([file.isOutside ? undefined : this.inPackage(packageOf(file), name, use, file)]);
    yield* merged(
      file.top.wildcards.map(({ value }) => {
        const source = evaluator.denote(value!);
        if (source.is === "defined") return members.find(source, name, use, file);
        return source.is === "outside" ? this.inPackage(source.name, name, use, file) : undefined;
      }),
    );
    yield* merged([this.standard(name, use, file)]);
  }

  self(expression: Expression): Value {
    const label = expression.operand.name;
    const sites = this.jvm.sitesIn(expression.file);
    for (const { owner, value } of this.#receiversAt(expression.scope)) {
      const passed = sites.argumentOf(owner);
      if (!label || label === (passed ? calledBy(passed.call).name : owner.name)) return value;
    }
    return UNKNOWN;
  }
}

/** Imports of one name from several places are overloads of each other. */
function merged(values: readonly (Value | undefined)[]): Value[] {
  const found = values.filter((each) => each !== undefined);
  const own = found.filter((each) => each.is === "defined");
  if (own.length <= 1) return [...own, ...found.filter((each) => each.is !== "defined")];
  return [defined(own.flatMap(({ definitions }) => definitions))];
}
