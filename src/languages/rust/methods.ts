// Fields, methods and associated items: a type's own, then its traits', then those of what it dereferences to.
import { type Definition, Flag, type SourceFile } from "../../native/facts/index.ts";
import { groupByName } from "../../native/facts/scope.ts";
import type { Lineage } from "../../resolve/hierarchy.ts";
import { cached } from "../../resolve/memo.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import type { Use } from "../../resolve/rules.ts";
import {
  type Instance,
  type Outside,
  UNBOUND,
  UNKNOWN,
  type Value,
  defined,
  definitionOf,
  outside,
} from "../../resolve/values.ts";
import type { Modules } from "./modules.ts";
import { MAX_DEREFERENCES, type Traits, isOurs, partsOf, takesSelf, traitWrittenAt } from "./traits.ts";

const UNIVERSAL_TRAITS = new Map([
  ["clone", "Clone"],
  ["default", "Default"],
  ["to_owned", "ToOwned"],
  ["to_string", "ToString"],
]);
/** Names of outside things grow along a chain of calls. */
const MAX_OUTSIDE_NAME = 100;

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
    return (
      (start.is === "instance" ? this.#fromBlanket(start, name, use, from) : undefined) ??
      this.#universal(start, name) ??
      fallback ??
      (use === "call" ? this.#field(start, name, from) : undefined)
    );
  }

  /** `(self.handler)(…)` */
  #field(receiver: Value, name: string, from: SourceFile): Value | undefined {
    const found = receiver.is === "instance" ? this.#on(receiver, name, "value", from, false) : undefined;
    return found?.is === "defined" && found.definitions[0]!.kind === "field" ? found : undefined;
  }

  /** `clone` and its kin, which a derive or a blanket impl gives. */
  #universal(receiver: Value, name: string): Value | undefined {
    const trait = UNIVERSAL_TRAITS.get(name);
    if (!trait || receiver.is === "unknown") return undefined;
    return defined(definitionOf(this.#resolver.types.prelude(trait, "type"))!.body!.named(name), UNBOUND, receiver);
  }

  #on(receiver: Value, name: string, use: Use, from: SourceFile, isPath: boolean): Value | undefined {
    const { types } = this.#resolver;
    switch (receiver.is) {
      case "instance":
        return (
          // Our `impl From<Ours> for String` stands beside the standard ones; other names are the standard type's own first.
          (name === "from" ? this.#onOutside(receiver, name, use, from) : undefined) ??
          this.#onInstance(receiver, name, use, from, isPath) ??
          this.#onOutside(receiver, name, use, from) ??
          // Whether a pointer meets a bound depends on what it holds, so that is asked first.
          (isOurs(receiver) ? this.#fromBlanket(receiver, name, use, from) : undefined)
        );
      case "tuple":
        return /^\d/.test(name)
          ? (receiver.items[Number(name)] ?? UNKNOWN)
          : this.#on(types.ofTuple(receiver), name, use, from, isPath);
      case "outside":
        return (
          this.#onOutside(receiver, name, use, from) ??
          this.#fromBlanket(receiver, name, use, from) ??
          (use === "call" && receiver.name.endsWith(")") && this.#extendsOutside(name, from) ? UNKNOWN : undefined) ??
          types.outside(
            `${receiver.name.length > MAX_OUTSIDE_NAME ? "…" : receiver.name}.${name}`,
            receiver.holdsOthers,
            use,
          )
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
    const named = this.#membersOf(hierarchy.ancestry(type)).get(name);
    if (!named) return undefined;
    // The functions of a smart pointer take no `self`, so that they hide no method of what it holds.
    const isReachable = (member: Definition) =>
      isPath || !member.file.isOutside || !member.isCallable || takesSelf(member);
    const candidates = named.filter(
      (each) => fits(each, use) && isReachable(each) && this.#traits.appliesTo(each.parent!, receiver),
    );
    const best = this.#nearest(candidates, type, from, isPath);
    return best.length > 0
      ? defined(this.#modules.builtFirst(best), this.#traits.bindingsIn(best, receiver), receiver)
      : undefined;
  }

  /** The members of a type, of its impls and of their traits. */
  readonly #membersOf = cached(({ order }: Lineage) =>
    groupByName(order.flatMap((block) => block.body?.definitions ?? [])),
  );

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
    const { declarations } = this.#resolver;
    const found: { block: Definition; method: Definition }[] = [];
    const add = (block: Definition, method: Definition) => {
      const owner = declarations.ownerOf(block);
      // What an impl in the rules of a macro is for depends on the macro's arguments.
      if (block.parent?.kind === "macro") return;
      if (!owner || owner.file.isOutside) found.push({ block, method });
    };
    for (const method of declarations.all(name)) {
      const container = method.scope.owner;
      if (container?.kind === "extension" && method.kind === "method") add(container, method);
      if (container?.kind !== "trait" || method.kind !== "method") continue;
      for (const block of this.#traits.implsOf(container)) if (!block.body!.named(name).length) add(block, method);
    }
    return found;
  });

  /** What the project's impls add to a type that is not its own. */
  #onOutside(receiver: Instance | Outside, name: string, use: Use, from: SourceFile): Value | undefined {
    if (use === "type" || from.isOutside || (receiver.is === "instance" && !receiver.type.file.isOutside))
      return undefined;
    const { inference, types } = this.#resolver;
    const traits = this.#traits;
    const bound = new Map<Definition, Value>();
    const methods = new Set<Definition>();
    for (const { block, method } of this.#unattached(name)) {
      const target = types.selfOf(block);
      const isSame =
        receiver.is === "instance"
          ? target.is === "instance" && target.type === receiver.type && traits.mayBeSame(target, receiver)
          : // What an outside function such as `PathBuf::new()` gives is taken to be of the type that it is called on.
            target.is === "outside" && target.name === receiver.name.replace(/\.(new|from|default)\(\)$/, "");
      if (!isSame || (isOurs(traits.traitOf(block)) && !traits.isInScope(block, from.top, true))) continue;
      inference.unify(target, receiver, types.parametersOf(block), bound);
      methods.add(method);
    }
    return methods.size > 0 ? defined([...methods], bound, receiver) : undefined;
  }

  /** Whether a trait of ours, in scope, gives the method to some outside type. */
  #extendsOutside(name: string, from: SourceFile): boolean {
    const { declarations } = this.#resolver;
    return declarations.all(name).some(({ parent: block }) => {
      const isOurTrait = block && isOurs(this.#traits.traitOf(block));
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
