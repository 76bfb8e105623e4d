// What the types around a candidate say about it: whether it may run in another's place, or be called from outside.
import { type Definition, Flag, type SourceFile } from "../../native/facts/index.ts";
import { cached } from "../../resolve/memo.ts";
import type { Codebase } from "../codebase.ts";
import type { Deadline } from "../deadline.ts";
import { supertypesWrittenAt } from "../graphs.ts";
import type { Candidate } from "./candidates.ts";

/** Base types that call no member of their own choosing, and register no subclass. */
const PASSIVE_BASE = /(?:^|\.)(?:object|Object|ABC|Generic|\w*Error|\w*Exception|\w*Warning)$/;
const SUBCLASS_HOOKS = ["__init_subclass__", "inherited"];
const SUBCLASS_LISTS = ["__subclasses__", "getmembers", "subclasses", "descendants"];

export class Kinship {
  readonly #codebase: Codebase;
  /** For each type, every order of member lookup that it is part of: its own, and its subtypes'. */
  readonly #lineages = new Map<Definition, (readonly Definition[])[]>();
  readonly #openToOutside = new Set<Definition>();

  constructor(codebase: Codebase, files: readonly SourceFile[], deadline: Deadline) {
    this.#codebase = codebase;
    for (const file of files) {
      const resolver = codebase.resolverFor(file);
      if (!resolver || (resolver.rules.hasExtensions && !resolver.rules.overridden) || deadline.isUp()) continue;
      for (const written of file.definitionsOfKind(["class", "struct", "enum", "module", "interface", "extension"])) {
        if (written.supertypes.length === 0) continue;
        const { type: home } = supertypesWrittenAt(written, resolver);
        const { order, opaque } = resolver.hierarchy.ancestry(resolver.declarations.canonical(home));
        const outside = order.filter((each) => each.file.isOutside).map(({ name }) => name);
        if (opaque) outside.push(opaque.is === "outside" ? opaque.name : "");
        const isOpen = outside.some((name) => !PASSIVE_BASE.test(name));
        for (const type of order) {
          if (!this.#lineages.get(type)?.push(order)) this.#lineages.set(type, [order]);
          if (isOpen) this.#openToOutside.add(type);
        }
      }
    }
  }

  /** Whether the type shares an instance with a class from outside, as its subtype or as a part of one. */
  isOpenToOutside(type: Definition): boolean {
    return this.#openToOutside.has(type);
  }

  /** Whether a member overrides or implements another, or is overridden. Only a subtype may bring the two together. */
  hasCounterpart({ definition: { name }, type, family, isPublic }: Candidate): boolean {
    if (!type) return false;
    const { declarations, hierarchy } = this.#codebase.resolverFor(type.file)!;
    if (family === "rust") return type.kind === "trait" && this.#namesakesOf(type, name).haveOverride;
    // Go and TypeScript need not say which interfaces a type implements.
    const isStructural = family === "go" || (family === "ecmascript" && isPublic);
    if (isStructural && this.#namesakesOf(type, name).haveInterface) return true;
    const lineages = this.#lineages.get(type) ?? [hierarchy.ancestry(type).order];
    return lineages.some((order) =>
      order.some((each) => each !== type && declarations.ownMembers(each, name).length > 0),
    );
  }

  #namesakesOf(type: Definition, name: string) {
    return this.#traitsOfNamesakes(this.#codebase.resolverFor(type.file)!.declarations.all(name));
  }

  readonly #traitsOfNamesakes = cached((all: readonly Definition[]) => ({
    haveOverride: all.some((each) => each.is(Flag.override)),
    haveInterface: all.some(({ parent }) => parent?.kind === "interface"),
  }));

  /** A base class of Python or Ruby can learn of its subclasses, and frameworks find them that way. */
  mayBeDiscovered(type: Definition): boolean {
    if (type.supertypes.length === 0) return false;
    const { snapshot } = this.#codebase;
    const { declarations, hierarchy } = this.#codebase.resolverFor(type.file)!;
    const bases = hierarchy.ancestry(type).order.filter((each) => each !== type && !each.file.isOutside);
    const isTold = (base: Definition) =>
      /\bmetaclass\b/.test(base.rawSignature) ||
      SUBCLASS_HOOKS.some((hook) => declarations.ownMembers(base, hook).length > 0);
    this.#isAnyListed ??= SUBCLASS_LISTS.some((name) => snapshot.pathsWith(name, "mentioned").length > 0);
    return this.isOpenToOutside(type) || bases.some(isTold) || (bases.length > 0 && this.#isAnyListed);
  }

  #isAnyListed: boolean | undefined;
}
