// The definitions that must keep the same name as another.
import type { Codebase } from "../../analysis/codebase.ts";
import type { Deadline } from "../../analysis/deadline.ts";
import { partsOf, principalOf } from "../../analysis/identity.ts";
import { declaringTypeOf, overriddenBy, overridesOf } from "../../analysis/inheritance.ts";
import { qualifiedName } from "../../analysis/naming.ts";
import { familyOf } from "../../languages/catalog.ts";
import { type Definition, Flag } from "../../native/facts/index.ts";
import { Flows } from "./flows.ts";
import type { Reading } from "./readings.ts";
import { wordOf } from "./words.ts";

/** A value fits a type in these by having its members. Go's named interfaces are known to the resolver. */
const STRUCTURAL = new Set<string | undefined>(["ecmascript", "go", "python"]);
const WITH_KEYWORD_ARGUMENTS = new Set(["csharp", "dart", "kotlin", "php", "python", "ruby", "scala", "swift"]);

export const mayBeKeyword = ({ kind, file }: Definition) =>
  kind === "parameter" && WITH_KEYWORD_ARGUMENTS.has(file.language);

export class Ties {
  readonly #codebase: Codebase;
  readonly #deadline: Deadline;
  readonly #neighbours = new Map<Definition, Definition[]>();
  readonly #readings: readonly Reading[];
  readonly #declared: readonly Definition[];
  readonly #byQualifiedName = new Map<string, Definition[]>();
  /** Set once the shapes of types have been compared. */
  flows: Flows | undefined;

  constructor(codebase: Codebase, readings: readonly Reading[], deadline: Deadline) {
    this.#codebase = codebase;
    this.#deadline = deadline;
    this.#readings = readings;
    this.#declared = [...new Set(readings.flatMap(({ occurrence }) => occurrence.definitions))];
    for (const each of this.#declared.filter((some) => !some.is(Flag.local))) {
      const name = qualifiedName(codebase, each);
      if (!this.#byQualifiedName.get(name)?.push(each)) this.#byQualifiedName.set(name, [each]);
    }
    for (const { means } of readings) this.#tie(means);
    for (const each of this.#declared) if (!deadline.isUp()) this.#tie([each, ...this.#namesakesOf(each)]);
  }

  #tie = ([first, ...rest]: readonly Definition[]): void => {
    for (const other of rest) {
      for (const [from, to] of [
        [first!, other],
        [other, first!],
      ] as const)
        if (!this.#neighbours.get(from)?.push(to)) this.#neighbours.set(from, [to]);
    }
  };

  /** Its other declarations, its overloads, the type that it is named after, and what a Ruby accessor stands for. */
  #namesakesOf(definition: Definition): Definition[] {
    const codebase = this.#codebase;
    const { declarations } = codebase.resolverFor(definition.file)!;
    const { name, kind, file, form } = definition;
    if (definition.isAlias) return [];
    const found = [principalOf(codebase, definition), ...this.#implementationsOf(definition)];
    const type = declarations.containerOf(definition);
    if (type && wordOf(type.name) === wordOf(name) && (kind === "constructor" || name.startsWith("~")))
      found.push(type);
    // Go's `a, err :=` and JavaScript's `var` declare again what a scope has; only Rust makes a new variable of it.
    if (definition.isVariable && !definition.hasOwner && file.language !== "rust")
      found.push(
        ...definition.scope
          .named(name)
          .filter((each) => each.isVariable && each.is(Flag.static) === definition.is(Flag.static)),
      );
    // A Scala class and its companion object.
    if (definition.hasMembers && file.language === "scala")
      found.push(...definition.scope.named(name).filter((each) => each.hasMembers));
    if (!definition.isCallable) return found;

    const siblings = type?.hasMembers
      ? declarations.ownMembers(type, name)
      : definition.hasOwner
        ? []
        : definition.scope.named(name);
    // A Rust type may have a method of one name for each of several traits.
    const isOverload = (each: Definition) =>
      each.isCallable &&
      (file.language !== "kotlin" || each.kind === kind) &&
      declarations.isStatic(each) === declarations.isStatic(definition) &&
      (file.language !== "rust" || each.scope === definition.scope);
    found.push(...siblings.filter(isOverload));
    const isAccessor =
      file.language === "ruby" && (form === "reader" || (name.endsWith("=") && !definition.body?.definitions.length));
    if (type && isAccessor) {
      const isOnInstance = (each: Definition) => each.name === `@${wordOf(name)}` && declarations.containerOf(each);
      const { hierarchy } = codebase.resolverFor(file)!;
      const isKin = (each: Definition) => {
        const [ours, theirs] = [type, declarations.containerOf(each)!].map((owner) => declarations.canonical(owner));
        return hierarchy.ancestry(ours!).order.includes(theirs!) || hierarchy.ancestry(theirs!).order.includes(ours!);
      };
      found.push(...this.#declared.filter((each) => isOnInstance(each) && isKin(each)));
    }
    return found;
  }

  /** What a stub or prototype describes in other files, perhaps once for each platform; a C++ namespace's other parts. */
  #implementationsOf(stub: Definition): Definition[] {
    const namesakes = () => this.#byQualifiedName.get(qualifiedName(this.#codebase, stub)) ?? [];
    const stem = /^(.*)\.(?:d\.[cm]?ts|pyi)$/.exec(stub.file.path)?.[1];
    if (stem !== undefined) return namesakes().filter(({ file }) => file.path.replace(/\.\w+$/, "") === stem);
    // The members of a class that is written once for each branch of an `if`.
    const isTwin = (each: Definition) => each.kind === stub.kind && each.scope !== stub.scope;
    const family = familyOf(stub.file.language);
    if (family === "python") return namesakes().filter((each) => each.file === stub.file && isTwin(each));
    if (family !== "c" || stub.is(Flag.local)) return [];
    const isShared = stub.kind === "namespace" || stub.is(Flag.declaration) || /\.h\w*$/.test(stub.file.path);
    const isLinked = (each: Definition) =>
      each.kind === stub.kind && (!each.is(Flag.static) || each.parent?.hasMembers);
    return isShared && isLinked(stub) ? namesakes().filter(isLinked) : [];
  }

  /** Overloads go together, so no override is lost where the types of two parameters cannot be compared. */
  #inheritedOverloadsOf(method: Definition): Definition[] {
    const codebase = this.#codebase;
    const { hierarchy, rules } = codebase.resolverFor(method.file)!;
    const typeOf = (each: Definition) =>
      each.kind === "method" && !each.is(Flag.static) && !(each.file.language === "java" && each.is(Flag.private))
        ? declaringTypeOf(codebase, each)
        : undefined;
    const ours = rules.overloads === "best" && typeOf(method);
    if (!ours) return [];
    return this.#declared.filter((each) => {
      const theirs = typeOf(each);
      return theirs && (hierarchy.distance(ours, theirs) ?? hierarchy.distance(theirs, ours)) !== undefined;
    });
  }

  #dispatchTies(definition: Definition): Definition[] {
    const codebase = this.#codebase;
    const kinOf = (member: Definition) => [
      ...overriddenBy(codebase, member, this.#deadline).map((each) => each.member),
      ...overridesOf(codebase, member, this.#deadline),
    ];
    if (!mayBeKeyword(definition)) return [...kinOf(definition), ...this.#inheritedOverloadsOf(definition)];
    const callable = definition.scope.owner!;
    const others = [
      ...kinOf(principalOf(codebase, callable)),
      ...partsOf(codebase, callable),
      ...callable.scope.named(callable.name),
    ];
    return others.flatMap(({ parameters }) => parameters.filter(({ name }) => name === definition.name));
  }

  /** All that must be renamed with `start`, itself first. It may hold standard definitions, which cannot be. */
  groupOf(start: Definition, comparesShapes = true): Set<Definition> {
    const codebase = this.#codebase;
    const resolver = codebase.resolverFor(start.file)!;
    const group = new Set([start]);
    const isMember = (each: Definition) => !each.file.isOutside && declaringTypeOf(codebase, each) !== undefined;
    // The index does not list the members of local and nameless types, so their overrides are found from below.
    for (const each of this.#declared) {
      const isHidden = isMember(each) && (each.is(Flag.local) || !declaringTypeOf(codebase, each)!.name);
      if (isHidden) this.#tie([each, ...overriddenBy(codebase, each, this.#deadline).map(({ member }) => member)]);
    }
    const expanded = new Set<Definition>();
    for (let size = 0; size < group.size && !this.#deadline.isUp();) {
      size = group.size;
      for (const each of group) {
        if (!each.file.isOutside && expanded.size < expanded.add(each).size) {
          this.#tie([each, ...this.#dispatchTies(each)]);
          const hasRivals = () =>
            this.#readings.some(({ means }) => means.some((other) => !group.has(other) && isMember(other)));
          if (comparesShapes && STRUCTURAL.has(familyOf(each.file.language)) && isMember(each) && hasRivals()) {
            const flows = (this.flows ??= new Flows(resolver, each.name, this.#tie));
            const type = declaringTypeOf(codebase, each)!;
            const files = new Set([
              ...this.#readings.flatMap(({ occurrence }) => (occurrence.definitions.length > 0 ? occurrence.file : [])),
              ...(type.name ? codebase.snapshot.filesMentioning(type.name) : []),
            ]);
            for (const file of files) if (resolver.family.includes(file) && !this.#deadline.isUp()) flows.search(file);
          }
        }
        for (const other of this.#neighbours.get(each) ?? []) group.add(other);
      }
    }
    return group;
  }
}
