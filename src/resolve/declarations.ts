// Definitions that belong to something written elsewhere: namespaces spread over files, reopened classes, and members
// with an owner. Each is found by its name, so that only the files that declare that name are loaded.
import { groupBy } from "../group-by.ts";
import { type Definition, Flag, NO_DEFINITIONS, type Scope, type SourceFile } from "../native/facts/index.ts";
import { Memo, cached } from "./memo.ts";
import { Part } from "./part.ts";
import type { Use } from "./rules.ts";
import { type Value, optionsOf } from "./values.ts";

/** A namespace or open type by its key, or any other type by its definition. */
type Container = string | Definition;
type ByContainer = Map<Container, Definition[]>;

interface Ownership {
  readonly owner: Definition | undefined;
  /** It is a member of the type itself and not of its instances. */
  readonly isStatic: boolean;
}
const NO_OWNER: Ownership = { owner: undefined, isStatic: false };

export const joinKey = (outer: string, name: string) => (outer === "" ? name : `${outer}.${name}`);

/** As the index lists the names of a `caseless` file. */
export const foldCase = (name: string) => name.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());

const isObjectLiteral = (type: Definition) => type.kind === "object" && !type.is(Flag.declaration);

function addTo(groups: ByContainer, container: Container | undefined, definition: Definition): void {
  if (container === undefined) return;
  const group = groups.get(container);
  if (group) group.push(definition);
  else groups.set(container, [definition]);
}

const isDefinedHere = ({ kind }: Definition) => kind !== "import" && kind !== "package";

export class Declarations extends Part {
  readonly #ownership = new Memo(
    this.resolver.recursion,
    (each: Definition) => this.#findOwner(each),
    () => NO_OWNER,
  );
  readonly #byName = new Map<string, ByContainer>();
  readonly #unfinished = new Set<string>();
  readonly #namespaceOf = cached((file: SourceFile) => this.resolver.rules.namespaceOf?.(file));
  readonly #keys = new Map<Definition, string | undefined>();

  /** Every definition of a name in the family that is not local to a function. */
  readonly all = cached((name: string): readonly Definition[] =>
    this.resolver.filesWith(name, "declared").flatMap((file) => file.declarations(name)),
  );

  /** Those that are neither imports nor package clauses, found without loading the files that hold only such. */
  readonly defined = cached((name: string): readonly Definition[] =>
    this.resolver.filesWith(name, "defined").flatMap((file) => file.declarations(name).filter(isDefinedHere)),
  );

  /** The type, object or function that a definition with an owner expression is a member of. */
  ownerOf(definition: Definition): Definition | undefined {
    return definition.hasOwner ? this.#ownership.get(definition).owner : undefined;
  }

  /** What a definition is a member of, whether it is written in it, in an extension of it, or with an owner. */
  containerOf(definition: Definition): Definition | undefined {
    if (definition.hasOwner) return this.ownerOf(definition);
    const container = definition.scope.owner;
    if (container?.isCallable) return undefined;
    return container?.kind === "extension" ? this.ownerOf(container) : container;
  }

  isStatic(member: Definition): boolean {
    return member.is(Flag.static) || (member.hasOwner && this.#ownership.get(member).isStatic);
  }

  #findOwner(definition: Definition): Ownership {
    const { evaluator, rules, types } = this.resolver;
    if (rules.ownerOf) return { owner: rules.ownerOf(definition), isStatic: false };
    const expression = definition.owner!;
    const isType = expression.is(Flag.type) || definition.kind === "extension";
    for (const value of optionsOf(evaluator.evaluate(expression))) {
      if (value.is === "defined") {
        const type = isType ? types.apply(value, []) : value;
        // An extension of its own type parameter is for many types, and belongs to none.
        if (type.is === "typeParameter") return NO_OWNER;
        return { owner: type.is === "instance" ? type.type : value.definitions[0], isStatic: !isType };
      }
      // Setting a property on some instance does not give the class a member; doing so on `self` does.
      if (value.is === "instance" && (isType || value.isSelf || isObjectLiteral(value.type))) {
        return { owner: value.type, isStatic: false };
      }
    }
    return NO_OWNER;
  }

  /** The key under which an open definition's members are gathered; undefined for a closed one. */
  keyOf(definition: Definition): string | undefined {
    if (!this.resolver.rules.isOpen?.(definition)) return undefined;
    const known = this.#keys.get(definition);
    if (known !== undefined || this.#keys.has(definition)) return known;
    this.#keys.set(definition, undefined);
    const outer = this.#containerKeyOf(definition);
    // A nameless namespace lends its members to the one around it.
    const key = typeof outer !== "string" ? undefined : definition.name ? joinKey(outer, definition.name) : outer;
    this.#keys.set(definition, key);
    return key;
  }

  /** The key of the namespace that a file's or an open definition's scope is a part of. */
  namespaceKeyOf(scope: Scope): string | undefined {
    if (scope.id === 0) return this.resolver.rules.namespaceOf && this.#namespaceOf(scope.file);
    const { owner } = scope;
    return owner && this.keyOf(owner);
  }

  #containerKeyOf(definition: Definition): Container | undefined {
    if (!definition.hasOwner) return this.namespaceKeyOf(definition.scope);
    const owner = this.ownerOf(definition);
    if (owner) return this.keyOf(owner) ?? owner;
    // `class Other::Thing` under a namespace from outside is still one class in all its files.
    return this.resolver.rules.isOpen?.(definition) ? definition.owner!.path?.join(".") : undefined;
  }

  #groupsOf(name: string): ByContainer {
    let groups = this.#byName.get(name);
    // What is found in a half-made group must not be remembered.
    if (this.#unfinished.size > 0 && this.#unfinished.has(name)) this.resolver.recursion.cuts++;
    if (groups) return groups;
    this.#byName.set(name, (groups = new Map<Container, Definition[]>()));
    const builtins = this.resolver.family.prelude?.declarations(name) ?? NO_DEFINITIONS;
    const definitions = [...this.defined(name), ...builtins.filter(isDefinedHere)];
    // Finding an owner may ask for this very name, so those that need none go first.
    for (const each of definitions) if (!each.hasOwner) addTo(groups, this.#containerKeyOf(each), each);
    if (!this.resolver.rules.attachesAcrossFiles) return groups;
    this.#unfinished.add(name);
    for (const each of definitions) if (each.hasOwner) addTo(groups, this.#containerKeyOf(each), each);
    this.#unfinished.delete(name);
    return groups;
  }

  /** The definitions of a name in a namespace or open type, from all files. */
  under(key: string, name: string): readonly Definition[] {
    return this.#groupsOf(name).get(key) ?? NO_DEFINITIONS;
  }

  inNamespace(key: string, name: string, use: Use, from: SourceFile): Value | undefined {
    const { names } = this.resolver;
    const definitions = names.fitting(this.under(key, name), use);
    if (definitions.length === 0) return undefined;
    return names.follow(this.resolver.rules.visibleFrom?.(definitions, from) ?? definitions, use);
  }

  /** All the places where an open definition is opened; for a closed one, itself and what is merged with it. */
  partsOf(definition: Definition): readonly Definition[] {
    if (!definition.name) return [definition];
    if (definition.hasMembers && this.resolver.rules.partsOf) return this.resolver.rules.partsOf(definition);
    const container = this.keyOf(definition) === undefined ? undefined : this.#containerKeyOf(definition);
    if (typeof container === "string")
      return this.under(container, definition.name).filter((each) => each.body && !each.isCallable);
    const namesakes = definition.hasOwner ? NO_DEFINITIONS : definition.scope.named(definition.name);
    if (namesakes.length <= 1) return [definition];
    // An interface or namespace adds to its namesakes, where two classes would replace each other.
    const merges = ({ kind }: Definition) => kind === "interface" || kind === "namespace";
    return [
      definition,
      ...namesakes.filter(
        (each) => each !== definition && each.body && (merges(each) || (merges(definition) && each.hasMembers)),
      ),
    ];
  }

  /** The one definition that stands for an open type, wherever else it is opened. */
  canonical(definition: Definition): Definition {
    if (definition.hasMembers && this.resolver.rules.partsOf) return this.partsOf(definition)[0]!;
    return this.keyOf(definition) === undefined ? definition : this.#canonicalOfOpen(definition);
  }

  readonly #canonicalOfOpen = cached((definition: Definition) => {
    const parts = this.partsOf(definition);
    const plain = (text: string) => text.replace(/[^a-z0-9]/gi, "").toLowerCase();
    const stem = (each: Definition) => plain(each.file.path.slice(each.file.folder.length).replace(/\.[^.]*$/, ""));
    // A standard class stays outside however it is reopened. Otherwise the home is the file named after it.
    const homes = parts.filter((each) => stem(each) === plain(each.name));
    const depth = (each: Definition) => each.file.path.split("/").length;
    return (
      parts.find((each) => each.file.isOutside) ??
      homes.sort((a, b) => depth(a) - depth(b))[0] ??
      parts.find((each) => each.supertypes.length > 0) ??
      parts[0] ??
      definition
    );
  });

  /** A type's own members of one name, wherever they are written. */
  ownMembers(type: Definition, name: string): readonly Definition[] {
    const key = this.keyOf(type);
    if (key !== undefined) return this.under(key, name);
    const parts = this.partsOf(type);
    const written =
      parts.length === 1
        ? (type.body?.named(name) ?? NO_DEFINITIONS)
        : parts.flatMap((part) => part.body?.named(name) ?? []);
    const attached = this.resolver.rules.attachesAcrossFiles
      ? this.#groupsOf(name).get(type)
      : this.#attachedInFile(type, name);
    let members = attached?.length ? [...written, ...attached] : written;
    if (members.length === 0 && this.resolver.rules.ignoresCase) members = this.#caselessMembers(type)(name);
    return members.some((each) => each.kind === "typeParameter" || each.is(Flag.local)) || type.isCallable
      ? members.filter((each) => each.kind !== "typeParameter" && !each.is(Flag.local))
      : members;
  }

  readonly #caselessMembers = cached((type: Definition) => {
    const methods = type.body?.definitions.filter((each) => each.isCallable) ?? [];
    const byName = groupBy(methods, ({ name }) => foldCase(name));
    return (name: string) => byName.get(foldCase(name)) ?? NO_DEFINITIONS;
  });

  #attachedInFile(type: Definition, name: string): readonly Definition[] | undefined {
    const namesakes = type.file.declarations(name);
    return namesakes.length === 0
      ? undefined
      : namesakes.filter((each) => each.hasOwner && this.ownerOf(each) === type);
  }

  /** The `extension` blocks of a type. Each names the type, so only those files are searched. */
  readonly extensionsOf = cached((type: Definition): readonly Definition[] => {
    if (!this.resolver.rules.hasExtensions || !type.name || type.kind === "extension") return NO_DEFINITIONS;
    const { project, family } = this.resolver;
    // Most files name a standard type, so what the project adds to one is left for the rules to find by member.
    const files = type.file.isOutside
      ? [type.file]
      : project.filesMentioning(type.name).filter((file) => family.includes(file));
    return files.flatMap(this.#extensionsIn).filter((extension) => this.ownerOf(extension) === type);
  });

  readonly #extensionsIn = cached((file: SourceFile) => file.definitionsOfKind(["extension"]));
}
