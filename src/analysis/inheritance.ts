// Subtypes and supertypes, and the members that override each other along them.
import { familyOf } from "../languages/catalog.ts";
import { type Definition, type Expression, Flag, type SourceFile } from "../native/facts/index.ts";
import type { Resolver } from "../resolve/resolver.ts";
import { defined, definitionOf } from "../resolve/values.ts";
import type { Codebase } from "./codebase.ts";
import { type Deadline, NEVER } from "./deadline.ts";
import { supertypesWrittenAt } from "./graphs.ts";
import { partsOf, principalOf } from "./identity.ts";
import { MentionSearch, pathsIn } from "./mentions.ts";
import { perCodebase } from "./per-codebase.ts";

export interface Subtype {
  type: Definition;
  /** Where the relation is written: the type itself, a reopening of it, or an `impl` block. */
  writtenAt: Definition;
  /** The supertype's name there. None where the relation is implied, as in Go. */
  expression?: Expression;
}

/** By id, since a file's expressions become new objects after `releaseExpressions`. */
const supertypePaths = new WeakMap<SourceFile, Set<number>>();

export function isWrittenAsSupertype(expression: Expression): boolean {
  const { file } = expression;
  let paths = supertypePaths.get(file);
  if (!paths) {
    const written = file.expressions(["supertype"]).filter(({ name }) => !name.startsWith("_"));
    supertypePaths.set(file, (paths = new Set(written.flatMap(({ operand }) => pathsIn(operand)).map(({ id }) => id))));
  }
  return paths.has(expression.id);
}

const isInterface = ({ kind }: Definition) => kind === "interface";

/** The project's types that a type inherits from or implements at any distance, implied ones too, nearest first. */
export function ancestorsOf(codebase: Codebase, type: Definition): Definition[] {
  const { hierarchy, rules } = codebase.resolverFor(type.file)!;
  const all = new Set([...hierarchy.ancestry(type).order, ...(rules.impliedSupertypes?.(type) ?? [])]);
  return [...all].filter((each) => each !== type && each.kind !== "extension" && !each.file.isOutside);
}

/** The types that name this one as a supertype, or that satisfy it where interfaces are implicit. */
export const directSubtypesOf = perCodebase(findDirectSubtypes);

function findDirectSubtypes(codebase: Codebase, parent: Definition, deadline: Deadline): readonly Subtype[] {
  const resolver = codebase.resolverFor(parent.file)!;
  const target = principalOf(codebase, parent);
  const found: Subtype[] = [];
  const { byFile } = new MentionSearch(codebase, target, deadline, isWrittenAsSupertype);
  for (const [file, mentions] of byFile) {
    if (!mentions.some(({ expression }) => isWrittenAsSupertype(expression))) continue;
    const spelled = new Set(mentions.map(({ expression }) => expression.id));
    for (const writtenAt of file.definitionsOfKind([
      "class",
      "interface",
      "struct",
      "enum",
      "trait",
      "module",
      "extension",
    ])) {
      if (!writtenAt.supertypes.some(({ operand }) => pathsIn(operand).some((path) => spelled.has(path.id)))) continue;
      const { type, supertypes } = supertypesWrittenAt(writtenAt, resolver);
      const isTarget = (each: Definition | undefined) => each && principalOf(codebase, each) === target;
      const expression = supertypes.find(({ value }) => isTarget(definitionOf(value)))?.expression;
      if (expression) found.push({ type: principalOf(codebase, type), writtenAt, expression });
    }
  }
  if (!resolver.rules.impliedSupertypes) return found;

  const candidates = new Set([...byFile.keys()].flatMap((file) => withPrototypes(resolver, file)));
  for (const type of resolver.rules.impliedSubtypes?.(target) ?? []) candidates.add(type);
  if (isInterface(target) && !resolver.rules.separateStatics) {
    for (const type of withMethodOf(codebase, target, deadline)) candidates.add(type);
  }
  for (const type of candidates) {
    if (deadline.isUp()) break;
    if (resolver.rules.impliedSupertypes(type).includes(target)) found.push({ type, writtenAt: type });
  }
  return found;
}

const withPrototypes = ({ declarations }: Resolver, file: SourceFile) =>
  file.declarations("prototype").flatMap((each) => declarations.ownerOf(each) ?? []);

/** The types that have the interface's rarest method, their own or from a type that they embed. */
function withMethodOf(codebase: Codebase, wanted: Definition, deadline: Deadline): Set<Definition> {
  const { declarations, hierarchy } = codebase.resolverFor(wanted.file)!;
  const names = hierarchy
    .ancestry(wanted)
    .order.flatMap((each) => each.body?.definitions ?? [])
    .flatMap(({ kind, name }) =>
      kind === "method" ? { name, files: codebase.snapshot.pathsWith(name, "defined").length } : [],
    );
  const rarest = names.sort((a, b) => a.files - b.files)[0];
  const types = new Set(
    rarest && declarations.defined(rarest.name).flatMap((each) => declarations.containerOf(each) ?? []),
  );
  for (const type of types) {
    for (const mentions of type.name
      ? new MentionSearch(codebase, type, deadline, isWrittenAsSupertype).byFile.values()
      : []) {
      for (const { expression, meaning } of mentions) {
        const embedder = meaning === "named" && isWrittenAsSupertype(expression) && expression.scope.enclosing;
        if (embedder) types.add(embedder);
      }
    }
  }
  return types;
}

/** At any distance, nearest first, each with the type that it derives from. */
export function subtypesOf(codebase: Codebase, type: Definition, deadline: Deadline = NEVER, maxDepth = Infinity) {
  const found: (Subtype & { parent: Definition; depth: number })[] = [];
  const depths = new Map([[type, 0]]);
  for (const [parent, depth] of depths) {
    if (depth >= maxDepth || !parent.name || parent.kind === "extension") continue;
    for (const subtype of directSubtypesOf(codebase, parent, deadline)) {
      if (depths.has(subtype.type)) continue;
      depths.set(subtype.type, depth + 1);
      found.push({ ...subtype, parent, depth: depth + 1 });
    }
  }
  return found;
}

/** Whether a call of this member can run another type's instead. */
function isVirtual(codebase: Codebase, member: Definition, type: Definition): boolean {
  switch (familyOf(member.file.language)) {
    case "go":
      return isInterface(type);
    case "rust":
      return type.kind === "trait";
    case "csharp":
      return isInterface(type) || /\b(?:virtual|abstract|override)\b/.test(member.rawSignature);
    case "php":
      return !member.is(Flag.private);
    case "java":
      return member.isCallable && !member.is(Flag.static | Flag.private);
    case "c":
      return partsOf(codebase, member).some(({ rawSignature }) => /\b(?:virtual|override)\b/.test(rawSignature));
    default:
      return !member.name.startsWith("#");
  }
}

export function isConstructor(codebase: Codebase, { kind, name, file }: Definition): boolean {
  return kind === "constructor" || name === codebase.resolverFor(file)?.rules.constructorName;
}

/** Its own, or those that it inherits. */
export function constructorsOf(codebase: Codebase, type: Definition): Definition[] {
  const { overloads, types } = codebase.resolverFor(type.file)!;
  const self = types.selfOf(type);
  const constructors = self.is === "instance" ? overloads.constructorsOf(self)?.definitions : undefined;
  return constructors?.flatMap((each) => (each.file.isOutside ? [] : principalOf(codebase, each))) ?? [];
}

/** The type that a member belongs to; none for what cannot take part in overriding. */
export function declaringTypeOf(codebase: Codebase, member: Definition): Definition | undefined {
  if (!member.isCallable && !member.isVariable && member.kind !== "type") return undefined;
  const declarations = codebase.resolverFor(member.file)?.declarations;
  const container = declarations?.containerOf(member);
  // An `impl` of a trait for a type from outside has only its block.
  const type =
    container && !container.file.isOutside
      ? container
      : member.scope.owner?.kind === "extension"
        ? member.scope.owner
        : undefined;
  return type && type.kind !== "namespace" ? declarations!.canonical(type) : undefined;
}

/** The members that `member` stands in for on the instances of `type`, which is its own type or inherits it. */
function overriddenOn(codebase: Codebase, member: Definition, type: Definition): Definition[] {
  const resolver = codebase.resolverFor(member.file)!;
  const { declarations, hierarchy, rules } = resolver;
  if (rules.overridden) return rules.overridden(member, type).filter(({ file }) => !file.isOutside);
  const block = member.scope.owner?.kind === "extension" ? member.scope.owner : undefined;
  let ancestors = ancestorsOf(codebase, type);
  if (block && rules.hasExtensions) {
    ancestors = supertypesWrittenAt(block, resolver).supertypes.flatMap(({ value }) => definitionOf(value) ?? []);
  } else {
    const { order } = hierarchy.ancestry(type);
    const before = order.slice(0, order.indexOf(declaringTypeOf(codebase, member)!) + 1);
    const isHiding = (each: Definition) => !isInterface(each) && declarations.ownMembers(each, member.name).length > 0;
    if (order[0] === type && before.slice(0, -1).some(isHiding) && type !== before.at(-1)) return [];
    // A module that Ruby prepends runs before the class's own methods.
    const prepended = hierarchy
      .supertypesOf(type)
      .flatMap(({ form, value }) => (form === "prepend" && definitionOf(value)) || []);
    ancestors = ancestors.filter((each) => !prepended.includes(each));
    ancestors = ancestors.filter((each) => (isInterface(each) ? each !== before.at(-1) : !before.includes(each)));
  }
  return ancestors.flatMap((ancestor) =>
    declarations
      .ownMembers(ancestor, member.name)
      .filter(
        (each) => !each.file.isOutside && fits(resolver, member, each, type) && isVirtual(codebase, each, ancestor),
      )
      .map((each) => principalOf(codebase, each))
      .filter((each) => each !== member),
  );
}

function fits(resolver: Resolver, member: Definition, inherited: Definition, type: Definition): boolean {
  const { declarations, hierarchy, overloads, rules } = resolver;
  if (rules.separateStatics && declarations.isStatic(member) !== declarations.isStatic(inherited)) return false;
  if (rules.overloads !== "best") return true;
  const { parameters } = member;
  if (!member.isCallable || parameters.length !== inherited.parameters.length) return false;
  const { bound } = hierarchy.ancestry(type);
  return parameters.every((_, index) => {
    const [ours, theirs] = [member, inherited].map((each) => overloads.parameterType(defined([each], bound), index));
    return ours!.is === "typeParameter" || theirs!.is === "typeParameter" || !overloads.cost(ours!, theirs!);
  });
}

export interface Overridden {
  member: Definition;
  /** The types on whose instances the overriding member runs in its place. */
  on: Definition[];
}

/** What a member overrides or implements, also where only a subtype brings the two together, as with a mixin. */
export function overriddenBy(codebase: Codebase, member: Definition, deadline: Deadline = NEVER): Overridden[] {
  const type = declaringTypeOf(codebase, member);
  if (!type || isConstructor(codebase, member)) return [];
  const { hierarchy, rules } = codebase.resolverFor(member.file)!;
  const hasNamesakes =
    codebase.snapshot.pathsWith(member.name, "defined").length > 1 || member.file.declarations(member.name).length > 1;
  const mayBeMixed = hasNamesakes && type.name !== "" && !isInterface(type) && !rules.hasExtensions;
  const heirs = mayBeMixed ? directSubtypesOf(codebase, type, deadline).map((each) => each.type) : [];
  const found = new Map<Definition, Definition[]>();
  for (const heir of [type, ...heirs]) {
    if (heir !== type && !rules.impliedSupertypes && hierarchy.supertypesOf(heir).length < 2) continue;
    for (const each of overriddenOn(codebase, member, heir)) if (!found.get(each)?.push(heir)) found.set(each, [heir]);
  }
  return [...found].map(([each, on]) => ({ member: each, on }));
}

/** The members that override or implement this one, at any distance. */
export function overridesOf(codebase: Codebase, member: Definition, deadline: Deadline = NEVER): Definition[] {
  const type = declaringTypeOf(codebase, member);
  if (!type || isConstructor(codebase, member) || !isVirtual(codebase, member, type)) return [];
  const { declarations, hierarchy } = codebase.resolverFor(member.file)!;
  const found = new Set<Definition>();
  const consider = (candidate: Definition, on: Definition | undefined) => {
    const principal = principalOf(codebase, candidate);
    if (principal === member || !on || !declaringTypeOf(codebase, principal) || deadline.isUp()) return;
    if (overriddenOn(codebase, principal, on).includes(member)) found.add(principal);
  };
  const namesakes = declarations.defined(member.name);
  for (const each of namesakes) consider(each, declaringTypeOf(codebase, each));
  for (const heir of namesakes.length > 1 && type.name ? directSubtypesOf(codebase, type, deadline) : []) {
    for (const layer of hierarchy.ancestry(heir.type).order) {
      for (const each of layer.file.isOutside ? [] : declarations.ownMembers(layer, member.name))
        consider(each, heir.type);
    }
  }
  return [...found];
}
