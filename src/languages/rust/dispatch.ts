// Which impl a call runs, where several give a method of one name or the path names only the trait.
import { type Definition, type Expression, Flag, type SourceFile } from "../../native/facts/index.ts";
import { type Callee, noCallee } from "../../resolve/calls.ts";
import { cached } from "../../resolve/memo.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import { UNKNOWN, type Value, defined, definitionOf, optionsOf } from "../../resolve/values.ts";
import type { Modules } from "./modules.ts";
import { holdingOf, holdingWritten } from "./references.ts";
import { type Traits, isOurs, takesSelf, traitWrittenAt } from "./traits.ts";

/** Keeps those that pass, unless none does. */
function prefer(candidates: Definition[], passes: (candidate: Definition) => boolean): Definition[] {
  if (candidates.length < 2) return candidates;
  const kept = candidates.filter(passes);
  return kept.length > 0 ? kept : candidates;
}

export class Dispatch {
  readonly #resolver: Resolver;
  readonly #modules: Modules;
  readonly #traits: Traits;

  constructor(resolver: Resolver, modules: Modules, traits: Traits) {
    this.#resolver = resolver;
    this.#modules = modules;
    this.#traits = traits;
  }

  calleeOf(site: Expression, standard: () => Callee): Callee {
    const path = site.operand.kind === "generic" ? site.operand.operand : site.operand;
    if (path.name === "Self" || site.kind === "new") return this.#construction(path);
    const callee = standard();
    if (site.name === "macro") return { ...callee, unknownMember: undefined };
    const isPath = path.kind === "member" && path.operand.is(Flag.type);
    const found =
      (isPath ? this.#throughTrait(path, site) : this.#hidden(callee.resolved, path, site)) ?? callee.resolved;
    if (found.length === 0) return isPath ? { ...callee, ambiguous: this.#implsOfOutsideTrait(path, site) } : callee;

    const isImplemented = (method: Definition) =>
      method.kind === "method" && traitWrittenAt(method.parent!) !== undefined;
    const takes = (method: Definition) => !isImplemented(method) || this.#takes(method, site, isPath);
    // Beside our impl of an outside trait for an outside type stand the impls that we cannot see.
    const hasRivals = found.every((method) => isImplemented(method) && this.#isForeign(method.parent!));
    if ((hasRivals && !found.some(takes)) || this.#delegates(found, site, path))
      return { ...noCallee(), outside: [path.path?.join(".") ?? path.name] };
    const inScope = prefer(
      found,
      (method) => method.kind !== "method" || this.#traits.isInScope(method.parent!, site.scope),
    );
    const fitting = prefer(inScope, takes);
    const held = this.#byHolding(fitting, isPath ? site.arguments : [path.operand, ...site.arguments]);
    const built = prefer(held, this.#modules.isBuilt);
    const isProved = built.length === 1 && !(hasRivals && this.#hasUnknownArgument(site));
    const resolved = isProved ? built : [];
    return { ...callee, outside: [], resolved, ambiguous: held.filter((each) => !resolved.includes(each)) };
  }

  /** Among impls that differ in `&` and `&mut`. The values start with the receiver, if there is one. */
  #byHolding(candidates: Definition[], values: readonly Expression[]): Definition[] {
    if (candidates.length < 2 || candidates.some(({ kind }) => kind !== "method")) return candidates;
    const writtenAt = (method: Definition, index: number) =>
      !takesSelf(method)
        ? method.parameters[index]?.type
        : index > 0
          ? method.parameters[index - 1]?.type
          : method.parent!.owner;
    return values.reduce((left, value, index) => {
      const holding = left.length > 1 && holdingOf(value, this.#resolver);
      return prefer(left, (method) => {
        const written = writtenAt(method, index);
        return written !== undefined && holdingWritten(written) === holding;
      });
    }, candidates);
  }

  /** `Default::default()` may run any of our impls, where it is not known what type it is for. */
  #implsOfOutsideTrait(path: Expression, site: Expression): Definition[] {
    const { declarations, evaluator, types } = this.#resolver;
    const trait = types.evaluate(path.operand);
    if (trait.is !== "outside") return [];
    const [first] = site.arguments;
    const isOpen = (method: Definition) =>
      takesSelf(method)
        ? first !== undefined && evaluator.evaluate(first) === UNKNOWN
        : this.#expectedOf(site)?.is !== "instance";
    return declarations
      .all(path.name)
      .filter(
        (each) => each.kind === "method" && areSameTrait(this.#traits.traitOf(each.parent!), trait) && isOpen(each),
      );
  }

  #construction(path: Expression): Callee {
    const callee = noCallee();
    for (const built of optionsOf(this.#resolver.types.evaluate(path))) {
      if (built.is === "outside") callee.outside.push(built.name);
      if (built.is !== "instance") continue;
      if (built.type.file.isOutside) callee.outside.push(built.type.name);
      else callee.resolved.push(built.type);
    }
    return { ...callee, creates: callee.resolved };
  }

  /** `Trait::method(receiver)` and `<Type as Trait>::method()` run the impl of that trait for that type. */
  #throughTrait(path: Expression, site: Expression): Definition[] | undefined {
    const { evaluator, hierarchy, types } = this.#resolver;
    const qualifier = path.operand;
    const isQualified = qualifier.kind === "intersection";
    const trait = types.evaluate(isQualified ? qualifier.arguments.at(-1)! : qualifier);
    if (trait.is !== "outside" && (definitionOf(trait)?.kind !== "trait" || qualifier.name === "Self"))
      return undefined;
    const [first] = site.arguments;
    const receiver = isQualified
      ? types.evaluate(qualifier.arguments[0]!)
      : first
        ? evaluator.evaluate(first)
        : this.#expectedOf(site);
    if (receiver?.is !== "instance") return undefined;
    const blocks = isOurs(receiver)
      ? hierarchy.ancestry(receiver.type).order
      : trait.is === "instance" && isOurs(trait)
        ? this.#traits.implsOf(trait.type).filter((block) => definitionOf(types.selfOf(block)) === receiver.type)
        : [];
    const methods = blocks.flatMap((block) => {
      const named = block
        .body!.named(path.name)
        .filter((each) => each.kind === "method" && (isQualified || !first || takesSelf(each)));
      const isMeant = named.length > 0 && !block.file.isOutside && areSameTrait(this.#traits.traitOf(block), trait);
      return isMeant && this.#traits.appliesTo(block, receiver) ? named : [];
    });
    return methods.length > 0 ? methods : undefined;
  }

  /** The type that a variable or a struct literal wants of a call such as `Default::default()`. */
  #expectedOf(site: Expression): Value | undefined {
    const { evaluator, types } = this.#resolver;
    const wanting = this.#expectationsIn(site.file).get(site);
    return wanting && (wanting.is(Flag.type) ? types.evaluate(wanting) : evaluator.evaluate(wanting));
  }

  /** For each value, a written type or a key of a struct literal. */
  readonly #expectationsIn = cached((file: SourceFile) => {
    const expectations = new Map<Expression, Expression>();
    for (const { value, type } of file.definitionsOfKind(["variable"]))
      if (value && type) expectations.set(value, type);
    for (const literal of file.expressions(["new"])) {
      for (const field of literal.arguments) {
        if (field.kind === "typeOf") expectations.set(field.operand, field.arguments[0]!);
        else expectations.set(field, literal.operand);
      }
    }
    return expectations;
  });

  /** A type's own method that the call does not fit gives way to a trait's, as `fmt(&mut self)` does to `Display`. */
  #hidden([own]: readonly Definition[], path: Expression, site: Expression): Definition[] | undefined {
    const fits = (method: Definition) => method.parameters.length === site.arguments.length && takesSelf(method);
    if (own?.kind !== "method" || path.kind !== "member" || fits(own)) return undefined;
    const { declarations, hierarchy } = this.#resolver;
    const type = declarations.containerOf(own);
    const blocks = type ? hierarchy.ancestry(type).order.filter(({ kind }) => kind === "extension") : [];
    const methods = blocks.flatMap((block) => block.body!.named(own.name).filter(fits));
    return methods.length > 0 ? methods : undefined;
  }

  #takes(method: Definition, site: Expression, isPath: boolean): boolean {
    const { evaluator, overloads } = this.#resolver;
    const values = site.arguments.slice(isPath && takesSelf(method) ? 1 : 0);
    if (values.length !== method.parameters.length) return false;
    return values.every((value, index) =>
      this.#traits.mayBeSame(overloads.parameterType(defined([method]), index), evaluator.evaluate(value)),
    );
  }

  /** In `impl Ours for other::Type`, `Self::name(self)` within `name` is that type's own method and no recursion. */
  #delegates([method]: readonly Definition[], site: Expression, path: Expression): boolean {
    const { types } = this.#resolver;
    if (path.kind !== "member" || method!.parent?.kind !== "extension" || types.selfGiverAt(site.scope) !== method)
      return false;
    const target = types.selfOf(method!.parent);
    const isOnItself = path.operand.kind === "self" || path.operand.is(Flag.type);
    return isOnItself && target.is !== "typeParameter" && !isOurs(target);
  }

  #hasUnknownArgument(site: Expression): boolean {
    return site.arguments.some((each) => !["instance", "tuple"].includes(this.#resolver.evaluator.evaluate(each).is));
  }

  #isForeign(block: Definition): boolean {
    return !isOurs(this.#traits.traitOf(block)) && !isOurs(this.#resolver.types.selfOf(block));
  }
}

const lastName = (name: string) => name.slice(name.lastIndexOf(".") + 1);

/** `std::fmt::Display` is `core::fmt::Display`. */
function areSameTrait(a: Value | undefined, b: Value): boolean {
  if (a?.is === "outside" && b.is === "outside") return lastName(a.name) === lastName(b.name);
  return a?.is === "instance" && a.type === definitionOf(b);
}
