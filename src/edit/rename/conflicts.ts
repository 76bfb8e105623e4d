// Tries a rename out in memory and resolves the result: every renamed place must mean what it did, and no other may.
import { slabOfBytes } from "../../analysis/changes.ts";
import type { Codebase } from "../../analysis/codebase.ts";
import type { Deadline } from "../../analysis/deadline.ts";
import { qualifiedName } from "../../analysis/naming.ts";
import { revise } from "../../analysis/revise.ts";
import { familyOf } from "../../languages/catalog.ts";
import { type Definition, Flag, type SourceFile } from "../../native/facts/index.ts";
import { importsOf } from "../../resolve/imports.ts";
import { definitionOf } from "../../resolve/values.ts";
import { contractOn } from "./contracts.ts";
import type { Occurrence } from "./occurrences.ts";
import type { Reading } from "./readings.ts";
import type { RenamedFile } from "./splices.ts";
import { survey } from "./survey.ts";
import { Ties } from "./ties.ts";

export interface Conflict {
  path: string;
  line: number;
  /** Goes before the place, as in "would collide with the one at". */
  what: string;
}

const COLLIDES = "would collide with the one at";

const atOccurrence = ({ file, start }: Occurrence, what: string) => ({
  path: file.path,
  line: file.slab.lineAt(start),
  what,
});
const atDefinition = ({ file, line }: Definition, what: string) => ({ path: file.path, line, what });

/** The other definitions of its name where it is declared, which may clash even if nothing uses them. */
function rivalsOf(codebase: Codebase, definition: Definition): Definition[] {
  const { declarations } = codebase.resolverFor(definition.file)!;
  const { name, scope, file } = definition;
  const type = declarations.containerOf(definition);
  const key = definition.hasOwner || definition.isAlias ? undefined : declarations.namespaceKeyOf(scope);
  const isC = familyOf(file.language) === "c";
  const isBeside = (each: Definition) => qualifiedName(codebase, each) === qualifiedName(codebase, definition);
  const inPackage = key === undefined ? [] : declarations.under(key, name);
  const shared = isC && !definition.is(Flag.local) ? declarations.all(name).filter(isBeside) : inPackage;
  // Two C files may each have a static function of one name.
  const isLinked = (each: Definition) =>
    !isC ||
    !(each.is(Flag.static) || definition.is(Flag.static)) ||
    [each, definition].some((one) => /\.h\w*$/.test(one.file.path));
  const outer: Definition[] = [];
  // A Java local may not hide another.
  for (
    let around = scope;
    file.language === "java" && definition.is(Flag.local) && around.parent && !around.owner?.hasMembers;
    around = around.parent
  )
    outer.push(...around.named(name).filter(({ nameStart }) => nameStart < definition.nameStart));
  const all = [
    ...(definition.hasOwner ? [] : scope.named(name)),
    ...(type ? declarations.ownMembers(type, name) : []),
    ...(type && file.language === "go"
      ? declarations.all(name).filter((each) => declarations.containerOf(each) === type)
      : []),
    ...shared.filter(isLinked),
    ...outer,
  ];
  const keepsMethodsApart = type && (file.language === "java" || file.language === "rust");
  return all.filter(
    (each) =>
      !each.file.isOutside &&
      each.kind !== "package" &&
      !(keepsMethodsApart && each.isCallable !== definition.isCallable) &&
      !(
        each.isAlias &&
        each.is(Flag.hidden) !== definition.is(Flag.hidden) &&
        !definition.is(Flag.exported) &&
        !each.is(Flag.exported)
      ),
  );
}

const packageOf = (file: SourceFile) => file.top.definitions.find(({ kind }) => kind === "package")?.name;

/** In Go, no other file of a package may declare a name of it again, or import something under that name. */
function packageClash(codebase: Codebase, definition: Definition, isOurs: (each: Definition) => boolean) {
  const { file, name, scope, hasOwner } = definition;
  if (file.language !== "go" || scope.id !== 0 || hasOwner) return undefined;
  for (const path of codebase.snapshot.filesIn(file.folder).filter((each) => each.endsWith(".go"))) {
    const other = codebase.snapshot.source(path);
    if (!other || packageOf(other) !== packageOf(file)) continue;
    const rival = other.top.named(name).find((each) => each.kind !== "package" && !isOurs(each));
    if (rival) return atDefinition(rival, COLLIDES);
    const clash = importsOf(other).find(
      ({ bindings, specifier }) =>
        (bindings[0]?.name ??
          specifier
            .replace(/\/v\d+$/, "")
            .split("/")
            .at(-1)) === name,
    );
    if (clash) return { path, line: clash.expression.line, what: "would collide with the import at" };
  }
  return undefined;
}

/** A file that takes all the names of several others, or has one of its own beside them. */
function wildcardClash(codebase: Codebase, file: SourceFile, word: string, isOurs: (each: Definition) => boolean) {
  const { evaluator, members, names } = codebase.resolverFor(file)!;
  const exported = file.top.wildcards.filter((each) => each.is(Flag.exported) && each.value);
  if (exported.length === 0) return undefined;
  const offers = (["value", "type"] as const).flatMap((use) => [
    names.exported(file.top, word, use),
    ...exported.map(({ value }) => members.find(evaluator.denote(value!), word, use, file)),
  ]);
  const offered = offers.flatMap((value) => definitionOf(value) ?? []);
  const other = offered.some(isOurs) && offered.find((each) => !isOurs(each));
  return other ? atDefinition(other, `would be exported by ${file.path} beside the one at`) : undefined;
}

export interface Trial {
  files: readonly RenamedFile[];
  group: ReadonlySet<Definition>;
  word: string;
  family: string;
  deadline: Deadline;
}

export function findConflict(before: Codebase, { files, group, word, family, deadline }: Trial): Conflict | undefined {
  const slabs = new Map(files.map(({ path, after }) => [path, { slab: slabOfBytes(path, after.bytes)! }]));
  for (const [path, { slab }] of slabs) {
    const old = before.snapshot.slab(path)!;
    const line = slab.status === "parsed" ? [...slab.errorLines].find((each) => !old.errorLines.includes(each)) : 1;
    if (line) return { path, line, what: "would be a syntax error at" };
  }
  const codebase = revise(before, slabs);
  const texts = new Map(files.map(({ path, after }) => [path, after]));
  const spellings = family === "ruby" ? [word, `@${word}`, `@@${word}`, `${word}=`] : [word];
  const paths = new Set([
    ...texts.keys(),
    ...spellings.flatMap((each) => codebase.snapshot.pathsWith(each, "mentioned")),
  ]);
  const { readings } = survey(codebase, { word, family, paths: [...paths].sort(), deadline, texts });

  const written = new Map(files.map((file) => [file.path, file.written]));
  const writtenAt = ({ file, start }: Occurrence) => written.get(file.path)?.get(start);
  const renamed = readings.filter(({ occurrence }) => writtenAt(occurrence));
  const ours = new Set(renamed.flatMap(({ occurrence }) => occurrence.definitions));
  // What JSDoc defines has no place among the facts.
  const isOurs = (each: Definition) =>
    ours.has(each) || (each.id === 0 && [...group].some((old) => old.id === 0 && old.file.path === each.file.path));

  for (const definition of ours) {
    const rival = rivalsOf(codebase, definition).find((each) => !isOurs(each));
    const clash = rival ? atDefinition(rival, COLLIDES) : packageClash(codebase, definition, isOurs);
    if (clash) return clash;
    const contract = !definition.isAlias && contractOn(codebase, definition, readings);
    if (contract) return atDefinition(definition, `cannot be used, as ${contract}:`);
  }
  for (const reading of readings.filter(({ occurrence }) => !occurrence.within.comment)) {
    const place = writtenAt(reading.occurrence);
    const conflict = shadowingAt(reading, place, isOurs);
    if (conflict && (place || !meantGroupAlready(before, group, reading.occurrence))) return conflict;
  }

  const first = [...ours].find((each) => !each.isAlias);
  const joined =
    first &&
    [...new Ties(codebase, readings, deadline).groupOf(first, false)].find(
      (each) => !isOurs(each) && !each.file.isOutside,
    );
  if (joined) return atDefinition(joined, "would override, or be overridden by, the one at");

  const hasNamesakes = readings.some(({ occurrence }) =>
    occurrence.definitions.some((each) => !isOurs(each) && each.scope.id === 0),
  );
  for (const path of hasNamesakes && first?.scope.id === 0 ? codebase.snapshot.files.sources : []) {
    const file = deadline.isUp() ? undefined : codebase.snapshot.source(path);
    const clash = file && familyOf(file.language) === family && wildcardClash(codebase, file, word, isOurs);
    if (clash) return clash;
  }
  return undefined;
}

/** Whether a place already meant the group under the new name, as the `b` that `import { a as b }` gives does. */
function meantGroupAlready(before: Codebase, group: ReadonlySet<Definition>, occurrence: Occurrence): boolean {
  const { file, start, expressions, definitions } = occurrence;
  if (expressions.length === 0) return definitions.length > 0 && definitions.every((each) => each.isAlias);
  const old = before.snapshot.source(file.path)!;
  const { evaluator } = before.resolverFor(old)!;
  const line = file.slab.lineAt(start);
  return old
    .expressions(["name", "member"], expressions[0]!.name)
    .some((each) => each.line === line && group.has(definitionOf(evaluator.denote(each))!));
}

function shadowingAt(
  { occurrence, means }: Reading,
  written: { hadFacts: boolean } | undefined,
  isOurs: (each: Definition) => boolean,
): Conflict | undefined {
  if (!written)
    return means.some(isOurs) ? atOccurrence(occurrence, "would shadow what that name means at") : undefined;
  const other = means.find((each) => !isOurs(each));
  if (other) return atOccurrence(occurrence, `would be shadowed by the ${other.kind} from line ${other.line} at`);
  return written.hadFacts && means.length === 0
    ? atOccurrence(occurrence, "would be shadowed or out of reach at")
    : undefined;
}
