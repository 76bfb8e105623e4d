// Definitions that nothing uses. Whatever may be used, by any way that can be seen, is not among them.
import type { Definition, SourceFile } from "../../native/facts/index.ts";
import { visibilityOf } from "../visibility.ts";
import type { Codebase } from "../codebase.ts";
import type { Deadline } from "../deadline.ts";
import { overriddenBy, overridesOf } from "../inheritance.ts";
import { ownerOf } from "../naming.ts";
import type { IsTest } from "../test-code.ts";
import { type Candidate, candidatesIn } from "./candidates.ts";
import { withoutSpelled } from "./spellings.ts";
import { UseSearch } from "./uses.ts";

export interface Unused {
  /** In order of path and position. The members of an unused type are not listed. */
  found: Candidate[];
  /** How many more have no use here, but belong to a type that outside code or reflection may call into. */
  undecided: number;
  /** Source files that could not be searched for uses. */
  unread: string[];
}

/** Base types that call no member of their own choosing, and register no subclass. */
const PASSIVE_BASE = /(?:^|\.)(?:object|Object|ABC|Generic|\w*Error|\w*Exception|\w*Warning)$/;

/** The types that share an instance with a class from outside: its subtypes, and all that those inherit or mix in. */
function typesOpenToOutside(codebase: Codebase, files: readonly SourceFile[], deadline: Deadline): Set<Definition> {
  const open = new Set<Definition>();
  for (const file of files) {
    const resolver = codebase.resolverFor(file);
    if (!resolver || resolver.rules.hasExtensions || deadline.isUp()) continue;
    for (const written of file.definitionsOfKind(["class", "struct", "enum", "module", "interface"])) {
      if (written.supertypes.length === 0) continue;
      const { order, opaque } = resolver.hierarchy.ancestry(resolver.declarations.canonical(written));
      const outside = order.filter((each) => each.file.isOutside).map(({ name }) => name);
      if (opaque) outside.push(opaque.is === "outside" ? opaque.name : "");
      if (outside.some((name) => !PASSIVE_BASE.test(name))) for (const type of order) open.add(type);
    }
  }
  return open;
}

/** A base class of Python or Ruby can learn of its subclasses, and frameworks find them that way. */
function mayBeDiscovered(codebase: Codebase, type: Definition): boolean {
  if (type.supertypes.length === 0) return false;
  const { declarations, hierarchy } = codebase.resolverFor(type.file)!;
  const ancestors = hierarchy.ancestry(type).order.filter((each) => each !== type && !each.file.isOutside);
  const isTold = (base: Definition) =>
    /\bmetaclass\b/.test(base.rawSignature) ||
    ["__init_subclass__", "inherited"].some((hook) => declarations.ownMembers(base, hook).length > 0);
  const asks = ["__subclasses__", "getmembers", "subclasses", "descendants"];
  return (
    ancestors.some(isTold) ||
    (ancestors.length > 0 && asks.some((name) => codebase.snapshot.pathsWith(name, "mentioned").length > 0))
  );
}

/** In Python, Ruby and C++ even a private method can override. */
const mayOverride = ({ definition, family, isPublic }: Candidate) =>
  isPublic ||
  (family === "java" || family === "go" || family === "ecmascript" ? false : !definition.name.startsWith("__"));

/** If time runs out nothing is found, as the use of any candidate could lie in what was not searched. */
export function findUnused(codebase: Codebase, paths: readonly string[], isTest: IsTest, deadline: Deadline): Unused {
  const { snapshot } = codebase;
  const load = (some: readonly string[]) => some.flatMap((path) => (!deadline.isUp() && snapshot.source(path)) || []);
  const search = new UseSearch(
    codebase,
    load(paths).flatMap((file) => (deadline.isUp() ? [] : candidatesIn(codebase, file, isTest))),
  );
  const files = load(snapshot.files.sources);
  for (const file of files) if (!deadline.isUp()) search.search(file);
  const { unspelled, reflecting, unread } = withoutSpelled(codebase, search.unused, deadline);

  const isInHierarchy = ({ definition, type }: Candidate) =>
    type !== undefined &&
    (overriddenBy(codebase, definition, deadline).length > 0 || overridesOf(codebase, definition, deadline).length > 0);
  // Go and TypeScript need not say which interfaces a type implements.
  const mayImplement = ({ definition, type, family, isPublic }: Candidate) =>
    type !== undefined &&
    (family === "go" || (family === "ecmascript" && isPublic)) &&
    codebase
      .resolverFor(type.file)!
      .declarations.all(definition.name)
      .some(({ parent }) => parent?.kind === "interface");
  const alone = unspelled.filter((each) => !deadline.isUp() && !mayImplement(each) && !isInHierarchy(each));

  const open = alone.length > 0 ? typesOpenToOutside(codebase, files, deadline) : new Set();
  // Several types that spell out one method, which nothing here calls, follow some library's protocol.
  const typesWith = new Map<string, Set<Definition>>();
  for (const {
    definition: { name },
    type,
  } of alone)
    if (type) typesWith.set(name, (typesWith.get(name) ?? new Set<Definition>()).add(type));
  const isProtocol = ({ definition, family }: Candidate) =>
    ["python", "ruby", "go"].includes(family) && typesWith.get(definition.name)!.size > 1;
  const isUndecided = (candidate: Candidate) => {
    const { definition, family, type, isPublic } = candidate;
    if (!type)
      return (
        (family === "python" || family === "ruby") && (open.has(definition) || mayBeDiscovered(codebase, definition))
      );
    // A concern's class methods go to classes that it does not name.
    if (family === "ruby" && type.name === "ClassMethods") return !isPublic;
    if ((open.has(type) || isProtocol(candidate)) && mayOverride(candidate)) return true;
    // An exported method of an unexported Go type is there for some interface.
    if (family === "go") return isPublic && visibilityOf(type) === "private";
    const { order } = codebase.resolverFor(type.file)!.hierarchy.ancestry(type);
    return isPublic && order.some(({ file }) => reflecting.has(file.path));
  };
  const decided = alone.filter((each) => !isUndecided(each));

  const dead = new Set(decided.map(({ definition }) => definition));
  const isInDeadType = (definition: Definition) => dead.has(ownerOf(codebase, definition) as Definition);
  const found = decided.filter(({ definition }) => !isInDeadType(definition));
  return deadline.wasHit
    ? { found: [], undecided: 0, unread }
    : { found, undecided: alone.length - decided.length, unread };
}
