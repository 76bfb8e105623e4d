// Members, wherever they are written: in a type, in its extensions, or in an extension of a type from outside.
import { type Definition, Flag, type Scope, type SourceFile } from "../../native/facts/index.ts";
import { cached } from "../../resolve/memo.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import type { Use } from "../../resolve/rules.ts";
import { UNBOUND, UNKNOWN, type Value, defined, definitionOf, optionsOf } from "../../resolve/values.ts";
import { preferring } from "../nearness.ts";
import type { Modules } from "./modules.ts";

const lastName = (name: string) => name.slice(name.lastIndexOf(".") + 1);

export const isFunction = ({ isCallable, kind }: Definition) => isCallable && kind !== "property";

export const extensionAround = ({ scope: { owner } }: Definition) => (owner?.kind === "extension" ? owner : undefined);

/** A name may be a property and functions too. The nearest property overrides the others. */
export function forUse(definitions: readonly Definition[], use: Use): readonly Definition[] {
  const fitting = preferring(definitions, (each) => isFunction(each) === (use === "call"));
  return isFunction(fitting[0]!) ? fitting : fitting.filter(({ scope }) => scope === fitting[0]!.scope);
}

export class Extensions {
  readonly #resolver: Resolver;
  readonly #modules: Modules;

  constructor(resolver: Resolver, modules: Modules) {
    this.#resolver = resolver;
    this.#modules = modules;
  }

  /** The name of the type from outside that a member's extension is of; undefined for any other member. */
  foreignOwnerOf(member: Definition): string | undefined {
    const extension = extensionAround(member);
    const extended = extension && this.#resolver.types.selfOf(extension);
    if (extended?.is === "outside") return lastName(extended.name);
    return extended?.is === "instance" && extended.type.file.isOutside ? extended.type.name : undefined;
  }

  readonly #addedMembers = cached((name: string) =>
    this.#resolver.declarations.defined(name).filter((each) => extensionAround(each) && each.kind !== "typeParameter"),
  );

  /** The names of the types from outside that a receiver is known to be of. */
  #foreignTypesOf(receiver: Value): string[] {
    if (receiver.is === "outside") return [lastName(receiver.name)];
    const type = definitionOf(receiver);
    if (!type?.hasMembers) return [];
    const { hierarchy } = this.#resolver;
    return hierarchy.ancestry(type).order.flatMap((each) => {
      if (each.file.isOutside || each.kind === "extension") return each.name || [];
      return hierarchy.supertypesOf(each).flatMap(({ value }) => (value.is === "outside" ? lastName(value.name) : []));
    });
  }

  /** `found` is what the type, its ancestors and their extensions have. */
  member(receiver: Value, name: string, use: Use, from: SourceFile, found: Value | undefined): Value | undefined {
    const { declarations, hierarchy, names } = this.#resolver;
    const isOpen = (each: Definition) => this.#modules.isAccessible(each, from);
    const own = found?.is === "defined" ? found.definitions : [];
    // Resolving an extension's type asks for nested types, so types are looked for last and only where none is found.
    const added = use === "type" && (own.length > 0 || receiver.is !== "outside") ? [] : this.#addedMembers(name);
    const foreign = names.fitting(added, use, isOpen).filter((each) => this.foreignOwnerOf(each) !== undefined);
    const owners = foreign.length > 0 ? this.#foreignTypesOf(receiver) : [];
    const applying = owners.flatMap((owner) => foreign.filter((each) => this.foreignOwnerOf(each) === owner));
    const seen = this.#modules.seenFrom(from);
    const all = [
      ...preferring(own, isOpen),
      ...preferring([...new Set(applying)], (each) => seen.includes(this.#modules.keyOf(each.file))),
    ];
    if (all.length > 0) {
      const isEither = receiver.is === "outside" || (receiver.is === "instance" && receiver.isSelf && use === "call");
      const sided = isEither ? all : preferring(all, (each) => each.is(Flag.static) === (receiver.is === "defined"));
      const bound = receiver.is === "instance" ? hierarchy.bindingsOf(receiver) : UNBOUND;
      return defined(forUse(sided, use), found?.is === "defined" ? found.bound : bound, receiver);
    }
    // Nothing says what a type from outside inherits, so any extension of such a type or of a protocol may apply to it.
    const mayApply = (each: Definition) =>
      foreign.includes(each) || (receiver.is === "outside" && declarations.containerOf(each)?.kind === "interface");
    const isInDoubt = use !== "type" && name !== "init" && added.some(mayApply);
    return isInDoubt && this.#foreignTypesOf(receiver).length > 0 ? UNKNOWN : found;
  }

  /** What an extension's code sees beyond the members of a type of the project. */
  nameIn({ owner, file }: Scope, name: string, use: Use): Value | undefined {
    if (owner?.kind !== "extension") return undefined;
    const { members, types } = this.#resolver;
    const self = types.selfOf(owner);
    if (self.is === "outside") {
      const found = members.find(self, name, use, file);
      return found?.is === "outside" ? undefined : found;
    }
    const parameter = definitionOf(self)?.body?.named(name)[0];
    if (parameter?.kind === "typeParameter") return defined([parameter]);
    const constraint = use === "type" ? undefined : owner.body!.named("Self")[0];
    const bounds = constraint ? optionsOf(types.boundOf(constraint)) : [];
    return bounds.map((each) => members.implicit(each, name, use, file)).find(Boolean);
  }
}
