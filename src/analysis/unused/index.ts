// Definitions that nothing uses. Whatever may be used, by any way that can be seen, is not among them.
import { type Definition, Flag } from "../../native/facts/index.ts";
import { cached } from "../../resolve/memo.ts";
import type { Codebase } from "../codebase.ts";
import type { Deadline } from "../deadline.ts";
import { ownerOf } from "../naming.ts";
import type { IsTest } from "../test-code.ts";
import { visibilityOf } from "../visibility.ts";
import { type Candidate, candidatesIn } from "./candidates.ts";
import { Kinship } from "./kinship.ts";
import { withoutSpelled } from "./spellings.ts";
import { UseSearch } from "./uses.ts";

export interface Unused {
  /** In order of path and position. An unused type stands for its members. */
  found: Candidate[];
  /** How many more have no use here, but belong to a type that outside code or reflection may call into. */
  undecided: number;
  /** Source files that could not be searched for uses. */
  unread: string[];
}

/** In Python, Ruby and C++ even a private method can override. */
const mayOverride = ({ definition, family, isPublic }: Candidate) =>
  isPublic ||
  (family === "swift"
    ? !definition.is(Flag.private)
    : !["csharp", "dart", "ecmascript", "go", "java", "php"].includes(family) && !definition.name.startsWith("__"));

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

  const kinship = new Kinship(codebase, unspelled.length > 0 ? files : [], deadline);
  const alone = unspelled.filter((each) => !deadline.isUp() && !kinship.hasCounterpart(each));

  // Several types that spell out one method, which nothing here calls, follow some library's protocol.
  const typesWith = cached<string, Set<Definition>>(() => new Set());
  for (const { definition, type } of alone) if (type) typesWith(definition.name).add(type);
  const isProtocol = ({ definition, family }: Candidate) =>
    ["python", "ruby", "go"].includes(family) && typesWith(definition.name).size > 1;
  const isUndecided = (candidate: Candidate) => {
    const { definition, family, type, isPublic } = candidate;
    if (!type) return (family === "python" || family === "ruby") && kinship.mayBeDiscovered(definition);
    // A concern's class methods go to classes that it does not name.
    if (family === "ruby" && type.name === "ClassMethods") return !isPublic;
    if ((kinship.isOpenToOutside(type) || isProtocol(candidate)) && mayOverride(candidate)) return true;
    // An exported method of an unexported Go type is there for some interface.
    if (family === "go") return isPublic && visibilityOf(type) === "private";
    const { order } = codebase.resolverFor(type.file)!.hierarchy.ancestry(type);
    return isPublic && order.some(({ file }) => reflecting.has(file.path));
  };
  const decided = alone.filter((each) => !isUndecided(each));

  const dead = new Map(decided.map((each) => [each.definition, each]));
  // What is private to a public type is dead even if other projects use the type.
  const found = decided.filter(({ definition, isPublic }) => {
    const owner = dead.get(ownerOf(codebase, definition) as Definition);
    return !owner || (owner.isPublic && !isPublic);
  });
  return deadline.wasHit
    ? { found: [], undecided: 0, unread }
    : { found, undecided: alone.length - decided.length, unread };
}
