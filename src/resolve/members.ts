// From a receiver and a name to the member's definitions.
import { type Definition, Flag, type SourceFile } from "../native/facts/index.ts";
import { Part } from "./part.ts";
import { reaching } from "./reaching.ts";
import type { Use } from "./rules.ts";
import {
  type Defined, type Instance, NOTHING, UNKNOWN, type Value,
  defined, instance, mapOptions, mayHoldProjectValues, outside, union,
} from "./values.ts"; // prettier-ignore

const USES: readonly Use[] = ["value", "call", "type"];
const MAX_FORWARDS = 6;
/** Names of outside things grow along a chain of calls; the end of a long one says enough. */
const MAX_OUTSIDE_NAME = 100;

export class Members extends Part {
  /** The member, or what is known when the receiver has none: that it is outside, or nothing at all. */
  of(receiver: Value, name: string, use: Use, from: SourceFile): Value {
    const found =
      receiver.is === "union"
        ? this.#ofEach(receiver, name, use, from)
        : (this.find(receiver, name, use, from) ?? this.#missing(receiver, name, receiver));
    return found === NOTHING ? UNKNOWN : found;
  }

  #ofEach(receiver: Value, name: string, use: Use, from: SourceFile): Value {
    return mapOptions(
      receiver,
      (option) => this.find(option, name, use, from) ?? this.#missing(option, name, receiver),
    );
  }

  #missing(receiver: Value, name: string, whole: Value): Value {
    const { hierarchy, types } = this.resolver;
    const known = receiver.is === "tuple" ? types.ofTuple(receiver) : receiver;
    if (known.is === "nothing") return NOTHING;
    const type = known.is === "instance" ? known.type : known.is === "defined" ? known.definitions[0] : undefined;
    if (type?.file.isOutside)
      return types.outside(`${type.name}.${name}`, known.is !== "instance" || mayHoldProjectValues(known));
    const opaque = type?.hasMembers ? hierarchy.ancestry(type).opaque : undefined;
    if (opaque?.is === "outside" && !this.resolver.rules.dynamic) return outside(`${opaque.name}.${name}`, true);
    // In code that works, an option of a union that lacks the member is not the one in use.
    return type && whole !== receiver && !opaque ? NOTHING : UNKNOWN;
  }

  /** The member of a receiver; undefined if it has none that we can see. */
  find(receiver: Value, name: string, use: Use, from: SourceFile): Value | undefined {
    const { rules } = this.resolver;
    let current = receiver;
    for (let forwards = 0; forwards < MAX_FORWARDS; forwards++) {
      const found =
        rules.member && current.is !== "union"
          ? this.#findByRules(current, name, use, from)
          : this.#find(current, name, use, from);
      if (found || !rules.forwardsBy || current.is !== "instance") return found;
      const next = this.resolver.unwrapper.forward(current, rules.forwardsBy);
      if (!next) break;
      current = next;
    }
    return undefined;
  }

  #findByRules(receiver: Value, name: string, use: Use, from: SourceFile): Value | undefined {
    return this.resolver.rules.member!(receiver, name, use, from, () => this.#find(receiver, name, use, from));
  }

  /** For a bare name inside a type, which may be a static or an instance member. */
  implicit(receiver: Value, name: string, use: Use, from: SourceFile): Value | undefined {
    if (receiver.is !== "instance" && receiver.is !== "defined") return undefined;
    const found = this.find(receiver, name, use, from);
    if (found || receiver.is !== "instance" || !this.resolver.rules.separateStatics) return found;
    return this.find(defined([receiver.type]), name, use, from);
  }

  #find(receiver: Value, name: string, use: Use, from: SourceFile): Value | undefined {
    const { declarations, hierarchy, names, types } = this.resolver;
    switch (receiver.is) {
      case "unknown":
        return UNKNOWN;
      case "nothing":
        return undefined;
      case "outside": {
        const qualifier = receiver.name.length > MAX_OUTSIDE_NAME ? "…" : receiver.name;
        return types.outside(`${qualifier}.${name}`, receiver.holdsOthers, use);
      }
      case "instance":
        return this.search(hierarchy.ancestry(receiver.type).order, receiver, name, use);
      case "defined":
        return this.#onDefinition(receiver, name, use, from);
      case "tuple": {
        const item = /^\d+$/.test(name) ? receiver.items[Number(name)] : undefined;
        return item ?? this.find(types.ofTuple(receiver), name, use, from);
      }
      case "module":
        return names.exported(receiver.file.top, name, use);
      case "namespace":
        return declarations.inNamespace(receiver.key, name, use, from);
      case "typeParameter":
        return this.#onTypeParameter(receiver.definition, [], name, use, from);
      case "projection":
        return this.#onTypeParameter(receiver.definition, receiver.path, name, use, from);
      case "intersection":
      case "union":
        return this.#onParts(receiver, name, use, from);
    }
  }

  #onParts({ is, parts }: Extract<Value, { parts: unknown }>, name: string, use: Use, from: SourceFile) {
    const found = parts.flatMap((part) => this.find(part, name, use, from) ?? []);
    if (is === "union") return found.length > 0 ? union(found) : undefined;
    return found.find((each) => each.is !== "unknown" && each.is !== "outside") ?? found[0];
  }

  readonly #boundsInUse = new Set<Definition>();

  #onTypeParameter(
    parameter: Definition,
    path: readonly string[],
    name: string,
    use: Use,
    from: SourceFile,
  ): Value | undefined {
    if (this.#boundsInUse.has(parameter)) return undefined;
    this.#boundsInUse.add(parameter);
    try {
      const { types } = this.resolver;
      const bound = types.boundOf(parameter);
      return this.find(path.length > 0 ? types.project(bound, path, from) : bound, name, use, from);
    } finally {
      this.#boundsInUse.delete(parameter);
    }
  }

  #onDefinition(receiver: Defined, name: string, use: Use, from: SourceFile): Value | undefined {
    const { declarations, hierarchy, names, types } = this.resolver;
    let searchedKey: string | undefined;
    for (const definition of receiver.definitions) {
      const key = declarations.keyOf(definition);
      if (key !== undefined && key === searchedKey) continue;
      searchedKey = key;
      let found: Value | undefined;
      if (definition.kind === "module" || definition.kind === "namespace") {
        found =
          key === undefined
            ? names.exported(definition.body!, name, use)
            : (declarations.inNamespace(key, name, use, from) ??
              names.throughWildcards(definition.body!, name, use, () => true));
      } else if (definition.kind === "type" || definition.kind === "typeParameter") {
        found = this.find(types.apply(receiver, []), name, use, from);
      } else {
        const type = declarations.canonical(definition);
        found = this.search(hierarchy.ancestry(type).order, defined([type], receiver.bound), name, use);
      }
      if (found) return found;
    }
    return undefined;
  }

  /** Looks through `order` for a member of an instance, or of a type itself. */
  search(order: readonly Definition[], receiver: Instance | Defined, name: string, use: Use): Value | undefined {
    const { hierarchy, names } = this.resolver;
    const value = names.follow(this.#membersIn(order, name, use, receiver.is === "defined"), use);
    if (value?.is !== "defined") return value;
    const asInstance = receiver.is === "instance" ? receiver : instance(receiver.definitions[0]!, receiver.bound);
    return defined(value.definitions, hierarchy.bindingsOf(asInstance), receiver);
  }

  /** By the order of lookup and the name, then by the use and the side. */
  readonly #found = new WeakMap<readonly Definition[], Map<string, (readonly Definition[] | undefined)[]>>();

  #membersIn(order: readonly Definition[], name: string, use: Use, isOnType: boolean): readonly Definition[] {
    const { recursion } = this.resolver;
    const slot = USES.indexOf(use) * 2 + Number(isOnType);
    let byName = this.#found.get(order);
    if (!byName) this.#found.set(order, (byName = new Map<string, (readonly Definition[] | undefined)[]>()));
    let slots = byName.get(name);
    if (!slots) byName.set(name, (slots = new Array<undefined>(USES.length * 2)));
    if (slots[slot]) return slots[slot];
    const cutsBefore = recursion.cuts;
    const found = this.#gather(order, name, use, isOnType);
    if (recursion.cuts === cutsBefore) slots[slot] = found;
    return found;
  }

  #gather(order: readonly Definition[], name: string, use: Use, isOnType: boolean): readonly Definition[] {
    const { declarations, names, rules } = this.resolver;
    let found: readonly Definition[] = [];
    for (const type of order) {
      let own = names.fitting(declarations.ownMembers(type, name), use);
      if (own.length === 0) continue;
      if (rules.separateStatics && type.kind !== "object") {
        own = own.filter((each) => isOnEitherSide(each) || declarations.isStatic(each) === isOnType);
      }
      if (rules.dynamic && own.length > 1) own = inForce(own);
      found = found.length === 0 ? own : [...found, ...own.filter((each) => each.isCallable)];
      if (found.length > 0 && !(rules.inheritsOverloads && found[0]!.isCallable)) break;
    }
    return found;
  }
}

const isOnEitherSide = (member: Definition) =>
  !member.hasOwner && (member.kind === "variant" || member.scope.owner?.kind === "namespace");

/** Where definitions replace each other: the last of those in the type's body, and any that are assigned later. */
function inForce(members: readonly Definition[]): readonly Definition[] {
  const written = members.filter((each) => !each.hasOwner);
  const inOneBody = written.every((each) => each.scope === written[0]!.scope);
  const last = inOneBody ? reaching(written, undefined, true) : written;
  // `this.run = this.run.bind(this)` leaves it the method.
  if (last.some((each) => each.isCallable && !each.is(Flag.declaration))) return last;
  return [...last, ...members.filter((each) => each.hasOwner)];
}
