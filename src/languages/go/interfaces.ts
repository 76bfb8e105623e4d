// The interfaces that a type satisfies without saying so. Each interface is filed under one of its methods, so a type
// is compared only with those that share a method's name with it.
import { type Definition, NO_DEFINITIONS } from "../../native/facts/index.ts";
import { cached } from "../../resolve/memo.ts";
import type { Resolver } from "../../resolve/resolver.ts";
import { type Value, definitionOf, instance } from "../../resolve/values.ts";
import { standInFor } from "./library.ts";
import { type Selectors, isReachable } from "./selectors.ts";
import { isDistinct } from "./shapes.ts";
import { Signatures } from "./signatures.ts";

interface MemberSet {
  readonly byName: ReadonlyMap<string, Definition>;
  /** Embedded types whose methods cannot be seen. */
  readonly unseen: ReadonlySet<string>;
}

const ownMethodsOf = (type: Definition) => type.body!.definitions.filter(({ kind }) => kind === "method");

export class Interfaces {
  readonly #resolver: Resolver;
  readonly #selectors: Selectors;
  readonly #signatures: Signatures;

  constructor(resolver: Resolver, selectors: Selectors) {
    this.#resolver = resolver;
    this.#selectors = selectors;
    this.#signatures = new Signatures(resolver);
  }

  /** Those that the type or a pointer to it satisfies, other than the ones that it embeds directly. */
  satisfiedBy(type: Definition): readonly Definition[] {
    if (!type.name || !(type.kind === "struct" || isDistinct(type))) return NO_DEFINITIONS;
    const has = this.#membersOf(type);
    const candidates = new Set([...has.byName.keys()].flatMap(this.#filedUnder));
    const satisfied: Definition[] = [];
    for (const candidate of candidates) {
      if (!this.#satisfies(has, candidate)) continue;
      satisfied.push(candidate);
      for (const combination of this.#combinationsWith(candidate)) candidates.add(combination);
    }
    const embedded = this.#resolver.hierarchy.supertypesOf(type).map(({ value }) => definitionOf(value));
    return satisfied.filter((each) => !each.file.isOutside && !embedded.includes(each));
  }

  #satisfies(has: MemberSet, candidate: Definition): boolean {
    const needs = this.#membersOf(candidate);
    for (const name of needs.byName.keys()) if (has.byName.get(name)?.kind !== "method") return false;
    for (const [name, needed] of needs.byName) {
      const method = has.byName.get(name)!;
      if (!isReachable(method, needed.file) || !this.#signatures.areIdentical(method, needed)) return false;
    }
    return [...needs.unseen].every((name) => has.unseen.has(name)) && !this.#isConstraint(candidate);
  }

  /** An interface that lists types is not met by having its methods. */
  #isConstraint(candidate: Definition): boolean {
    const { order } = this.#resolver.hierarchy.ancestry(candidate);
    return order.some((each) => each.kind === "struct" || each.supertypes.some(({ name }) => name === "_terms"));
  }

  readonly #described = (value: Value): Value => {
    const standIn = value.is === "outside" ? definitionOf(standInFor(this.#resolver, value)) : undefined;
    return standIn?.kind === "interface" ? instance(standIn) : value;
  };

  readonly #membersOf = cached((type: Definition): MemberSet => {
    const byName = new Map<string, Definition>();
    const unseen = new Set<string>();
    for (const layer of this.#selectors.layersOf(instance(type), this.#described)) {
      const { value } = layer;
      if (value.is === "unknown") unseen.add(`in ${type.file.path} ${type.name}`);
      else if (value.is === "outside" && value.name !== "any") unseen.add(value.name);
      for (const member of this.#selectors.membersOf(layer)) {
        if (!byName.has(member.name)) byName.set(member.name, member);
      }
    }
    return { byName, unseen };
  });

  /** The interfaces whose longest method has this name, a long name being a rare one. */
  readonly #filedUnder = cached((name: string): Definition[] => {
    const { declarations, family } = this.#resolver;
    return [...declarations.all(name), ...family.prelude!.declarations(name)].flatMap((method) => {
      const { owner } = method.scope;
      if (owner?.kind !== "interface" || !owner.name || method.kind !== "method") return [];
      const longest = ownMethodsOf(owner).reduce((a, b) => (b.name.length > a.name.length ? b : a));
      return longest === method ? owner : [];
    });
  });

  /** The interfaces that embed this one and have no method of their own to be filed under. */
  readonly #combinationsWith = cached((part: Definition): Definition[] => {
    const { family, hierarchy, project } = this.#resolver;
    const files = part.file.isOutside
      ? [part.file, ...project.filesMentioning(part.name.replace(/^[a-z]+_/, ""))]
      : project.filesMentioning(part.name);
    return files
      .flatMap((file) => (family.includes(file) ? this.#combinationsIn(file) : []))
      .filter((each) =>
        hierarchy.supertypesOf(each).some(({ value }) => definitionOf(this.#described(value)) === part),
      );
  });

  readonly #combinationsIn = cached((file: Definition["file"]) =>
    file.definitionsOfKind(["interface"]).filter((each) => each.name && ownMethodsOf(each).length === 0),
  );
}
