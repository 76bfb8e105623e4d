// Fields and methods, with those of embedded types at the shallowest depth.
import { type Definition, Flag, NO_DEFINITIONS, type SourceFile } from "../../native/facts/index.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import { type Instance, UNKNOWN, type Value, defined, outside } from "../../resolve/values.ts";
import type { Packages } from "./packages.ts";
import type { Shapes } from "./shapes.ts";

/** Keeps a generated chain of embedded types from costing its square. */
const MAX_EMBEDDED = 500;

/** One type whose members a selector can reach. */
export interface Layer {
  /** An instance, something outside, or unknown. */
  readonly value: Value;
  /** False for the struct under `type A B`, which lends its fields and not its methods. */
  readonly lendsMethods: boolean;
}

export class Selectors {
  readonly #resolver: Resolver;
  readonly #packages: Packages;
  readonly #shapes: Shapes;

  constructor(resolver: Resolver, packages: Packages, shapes: Shapes) {
    this.#resolver = resolver;
    this.#packages = packages;
    this.#shapes = shapes;
  }

  /** The type and all that it embeds, breadth first. `see` may put a description in place of something outside. */
  *layersOf(start: Value, see = (value: Value) => value): Generator<Layer> {
    const { hierarchy, types } = this.#resolver;
    const seen = new Set<Definition>();
    const queue = [start];
    for (let at = 0; at < queue.length && at < MAX_EMBEDDED; at++) {
      const value = see(queue[at]!);
      if (value.is === "instance" && seen.has(value.type)) continue;
      if (value.is === "instance") seen.add(value.type);
      yield { value, lendsMethods: true };
      const underlying = see(this.#shapes.underlying(value));
      if (underlying !== value) yield { value: underlying, lendsMethods: false };
      if (underlying.is !== "instance") continue;
      for (const { form, value: embedded } of hierarchy.supertypesOf(underlying.type)) {
        if (form === "embeds") queue.push(types.substitute(embedded, underlying.bound));
      }
    }
  }

  select(receiver: Instance, name: string, from: SourceFile): Value | undefined {
    let unseen: Value | undefined;
    for (const layer of this.layersOf(receiver)) {
      const { value } = layer;
      if (value.is === "outside") unseen ??= outside(`${value.name}.${name}`, value.holdsOthers);
      else if (value.is === "unknown") unseen = UNKNOWN;
      // An unexported name is another name in each package.
      const members = this.#membersIn(layer, name).filter((each) => isReachable(each, from));
      if (value.is === "instance" && members.length > 0) {
        return defined(this.#packages.builds.twinsFor(members, from), value.bound, receiver);
      }
    }
    return unseen;
  }

  #membersIn({ value, lendsMethods }: Layer, name: string): readonly Definition[] {
    if (value.is !== "instance") return NO_DEFINITIONS;
    const methods = lendsMethods ? this.#packages.methodsOf(value.type).get(name) : undefined;
    return methods ?? value.type.body?.named(name).filter(({ kind }) => kind !== "typeParameter") ?? NO_DEFINITIONS;
  }

  /** All of one layer's own fields and methods. */
  membersOf({ value, lendsMethods }: Layer): Definition[] {
    if (value.is !== "instance") return [];
    const { type } = value;
    const methods = lendsMethods ? [...this.#packages.methodsOf(type).values()] : [];
    return [
      ...methods.map((twins) => this.#packages.builds.twinsFor(twins, type.file)[0]!),
      ...(type.body?.definitions.filter(({ kind, name }) => name && (kind === "field" || kind === "method")) ?? []),
    ];
  }
}

export const isReachable = (member: Definition, from: SourceFile) =>
  member.is(Flag.exported) || member.file.folder === from.folder;
