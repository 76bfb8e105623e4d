// Fields, methods and associated items: a type's own, then its traits', then those of what it dereferences to.
import { type Definition, Flag, type SourceFile } from "../../native/facts/index.ts";
import { cached } from "../../resolve/memo.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import type { Use } from "../../resolve/rules.ts";
import { type Instance, UNBOUND, UNKNOWN, type Value, defined, definitionOf, outside } from "../../resolve/values.ts";
import type { Modules } from "./modules.ts";
import { type Traits, partsOf, takesSelf, traitWrittenAt } from "./traits.ts";

const MAX_DEREFERENCES = 8;

function fits({ kind }: Definition, use: Use): boolean {
  if (use === "type") return kind === "type" || kind === "variant" || kind === "constant";
  return use === "call" ? kind === "method" || kind === "variant" : kind !== "typeParameter" && kind !== "type";
}

export class Methods {
  readonly #resolver: Resolver;
  readonly #modules: Modules;
  readonly #traits: Traits;

  constructor(resolver: Resolver, modules: Modules, traits: Traits) {
    this.#resolver = resolver;
    this.#modules = modules;
    this.#traits = traits;
  }

  /** `receiver.name` or `Receiver::name`. */
  find(receiver: Value, name: string, use: Use, from: SourceFile): Value | undefined {
    const { types } = this.#resolver;
    const isPath = receiver.is === "defined";
    const start = isPath ? types.apply(receiver, []) : receiver;
    let fallback: Value | undefined;
    let current: Value | undefined = start;
    for (let steps = 0; current && steps < MAX_DEREFERENCES; steps++) {
      const found = this.#on(current, name, use, from, isPath);
      if (found?.is === "defined" && use === "value" && !isPath && found.definitions[0]!.isCallable) {
        // `Self::method` is a value too, but a field further in comes first.
        fallback ??= found;
      } else if (found && found.is !== "unknown" && found.is !== "outside") {
        return found;
      } else {
        fallback ??= found;
      }
      current = isPath ? undefined : this.#traits.associated(current, "Target");
    }
    if (fallback?.is === "defined") return fallback;
    return this.#universal(start, name) ?? fallback ?? (use === "call" ? this.#field(start, name, from) : undefined);
  }

  /** `(self.handler)(…)` */
  #field(receiver: Value, name: string, from: SourceFile): Value | undefined {
    const found = receiver.is === "instance" ? this.#on(receiver, name, "value", from, false) : undefined;
    return found?.is === "defined" && found.definitions[0]!.kind === "field" ? found : undefined;
  }

  /** `clone` and its kin, which a derive or a blanket impl gives. */
  #universal(receiver: Value, name: string): Value | undefined {
    const members = definitionOf(this.#resolver.types.prelude("Any", "type"))!.body!.named(name);
    return members.length > 0 && receiver.is !== "unknown" ? defined(members, UNBOUND, receiver) : undefined;
  }

  #on(receiver: Value, name: string, use: Use, from: SourceFile, isPath: boolean): Value | undefined {
    const { types } = this.#resolver;
    switch (receiver.is) {
      case "instance":
        return this.#onInstance(receiver, name, use, from, isPath) ?? this.#fromBlanket(receiver, name, use, from);
      case "tuple":
        return /^\d/.test(name)
          ? (receiver.items[Number(name)] ?? UNKNOWN)
          : this.#on(types.ofTuple(receiver), name, use, from, isPath);
      case "outside":
        return (
          this.#onOutside(receiver, name, use) ??
          this.#fromBlanket(receiver, name, use, from) ??
          (use === "call" && receiver.name.endsWith(")") && this.#extendsOutside(name, from) ? UNKNOWN : undefined) ??
          types.outside(`${receiver.name.length > 100 ? "…" : receiver.name}.${name}`, receiver.holdsOthers, use)
        );
      case "typeParameter":
      case "intersection":
        return this.#onBounds(receiver, name, use, from, isPath);
      default:
        return UNKNOWN;
    }
  }

  #onBounds(receiver: Value, name: string, use: Use, from: SourceFile, isPath: boolean): Value | undefined {
    const bounds = receiver.is === "typeParameter" ? this.#traits.boundsOf(receiver.definition) : partsOf(receiver);
    for (const bound of bounds) {
      const found = bound.is === "instance" ? this.#onInstance(bound, name, use, from, isPath) : undefined;
      if (found?.is === "defined" && bound.is === "instance" && bound.type.kind === "trait")
        return { ...found, receiver };
      if (found) return found;
    }
    const blanket = this.#fromBlanket(receiver, name, use, from);
    if (blanket || bounds.length === 0 || bounds.some(({ is }) => is === "unknown")) return blanket ?? UNKNOWN;
    const foreign = bounds.find((bound) => bound.is === "outside");
    return foreign ? outside(`${foreign.name}.${name}`, true) : UNKNOWN;
  }

  #onInstance(receiver: Instance, name: string, use: Use, from: SourceFile, isPath: boolean): Value | undefined {
    const { hierarchy, types } = this.#resolver;
    const { type } = receiver;
    if (/^\d/.test(name)) {
      const declared = type.parameters[Number(name)]?.type;
      return declared && types.substitute(types.evaluate(declared), receiver.bound);
    }
    const named = hierarchy.ancestry(type).order.flatMap((block) => block.body?.named(name) ?? []);
    if (named.length === 0) return undefined;
    // The functions of a smart pointer take no `self`, so that they hide no method of what it holds.
    const isReachable = (member: Definition) =>
      isPath || !member.file.isOutside || !member.isCallable || takesSelf(member);
    const candidates = named.filter(
      (each) => fits(each, use) && isReachable(each) && this.#traits.appliesTo(each.parent!, receiver),
    );
    const best = this.#nearest(candidates, type, from, isPath);
    return best.length > 0
      ? defined(this.#modules.builtFirst(best), hierarchy.bindingsOf(receiver), receiver)
      : undefined;
  }

  /** The type's own members come before its traits', and an impl's before the defaults that it replaces. */
  #nearest(candidates: Definition[], type: Definition, from: SourceFile, isPath: boolean): Definition[] {
    if (candidates.length < 2) return candidates;
    const rank = (member: Definition) => {
      const block = member.parent!;
      if (block === type) return isPath && member.kind === "field" ? 5 : 0;
      if (block.kind === "trait") return 3;
      if (!traitWrittenAt(block)) return this.#isVisible(member, from) ? 1 : 4;
      return 2;
    };
    const least = Math.min(...candidates.map(rank));
    return candidates.filter((each) => rank(each) === least);
  }

  #isVisible(member: Definition, from: SourceFile): boolean {
    if (member.is(Flag.public | Flag.internal) || member.file === from || member.file.isOutside) return true;
    return this.#modules.chainOf(from.top).includes(member.file.top);
  }

  /** The methods of a name in impls for what is no type of ours: `impl Ext for other::Type`, `impl<T: A> Ext for T`. */
  readonly #unattached = cached((name: string) => {
    const { declarations, project, family } = this.#resolver;
    const found: { block: Definition; method: Definition }[] = [];
    const add = (block: Definition, method: Definition) => {
      const owner = declarations.ownerOf(block);
      if (!owner || owner.kind === "typeParameter") found.push({ block, method });
    };
    for (const method of declarations.all(name)) {
      const container = method.scope.owner;
      if (container?.kind === "extension" && method.kind === "method") add(container, method);
      if (container?.kind !== "trait" || method.kind !== "method") continue;
      for (const file of project.filesMentioning(container.name).filter((each) => family.includes(each))) {
        for (const block of this.#traits.implsIn(file)) {
          const inherits = traitWrittenAt(block)?.name === container.name && block.body!.named(name).length === 0;
          if (inherits && definitionOf(this.#traits.traitOf(block)) === container) add(block, method);
        }
      }
    }
    return found;
  });

  #onOutside(receiver: Extract<Value, { is: "outside" }>, name: string, use: Use): Value | undefined {
    if (use === "type") return undefined;
    const methods = this.#unattached(name).filter(({ block }) => {
      const target = this.#resolver.types.selfOf(block);
      // What an outside function such as `PathBuf::new()` gives is taken to be of the type that it is called on.
      return target.is === "outside" && target.name === receiver.name.replace(/\.(new|from|default)\(\)$/, "");
    });
    return methods.length > 0
      ? defined([...new Set(methods.map(({ method }) => method))], UNBOUND, receiver)
      : undefined;
  }

  /** Whether a trait of ours, in scope, gives the method to some outside type. */
  #extendsOutside(name: string, from: SourceFile): boolean {
    const { declarations } = this.#resolver;
    return declarations.all(name).some(({ parent: block }) => {
      const isOurTrait = block && definitionOf(this.#traits.traitOf(block))?.file.isOutside === false;
      return (
        isOurTrait &&
        declarations.ownerOf(block)?.file.isOutside !== false &&
        this.#traits.isInScope(block, from.top, true)
      );
    });
  }

  #fromBlanket(receiver: Value, name: string, use: Use, from: SourceFile): Value | undefined {
    if (use === "type" || from.isOutside) return undefined;
    const traits = this.#traits;
    for (const { block, method } of this.#unattached(name)) {
      const target = this.#resolver.types.selfOf(block);
      const trait = traits.traitOf(block);
      if (target.is !== "typeParameter" || trait?.is !== "instance" || trait.type.file.isOutside) continue;
      if (!traits.isInScope(block, from.top, true) || !traits.meetsBounds(receiver, target.definition)) continue;
      const bound = receiver.is === "instance" ? this.#resolver.hierarchy.bindingsOf(receiver) : UNBOUND;
      return defined([method], new Map([...bound, [target.definition, receiver]]), receiver);
    }
    return undefined;
  }
}
