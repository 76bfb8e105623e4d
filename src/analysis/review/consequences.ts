// What a set of changes reaches: broken uses, callers to look at, dependent code and tests.
import type { Definition } from "../../native/facts/index.ts";
import type { Codebase } from "../codebase.ts";
import type { Deadline } from "../deadline.ts";
import { type Use, callersOf } from "../dispatch.ts";
import { type Affected, type TestFile, impactOf } from "../impact.ts";
import { importersOf } from "../importers.ts";
import { ancestorsOf, overridesOf } from "../inheritance.ts";
import { type IsTest, isTestSupport } from "../test-code.ts";
import { twinIn, typeConstructedBy } from "./callers.ts";
import type { ChangedFile } from "./changed-files.ts";
import { type Loss, type Stranded, apartFrom, strandedUses } from "./stranded.ts";
import { type SymbolChange, hasTopLevelChange } from "./symbol-changes.ts";

/** A call or an override of something that has another signature now. */
export interface Dependent extends Pick<Use, "file" | "start" | "confidence" | "enclosing"> {
  target: string;
  isOverride: boolean;
}

export interface Consequences {
  stranded: Stranded[];
  dependents: Dependent[];
  affected: Affected[];
  testFiles: TestFile[];
}

function lossesOf(files: readonly ChangedFile[], changes: readonly SymbolChange[]): Loss[] {
  const losses = new Map(
    files.flatMap(({ before }) =>
      before
        ? [[before.file, { before: before.file, removed: [] as Definition[], displaced: [] as Definition[] }]]
        : [],
    ),
  );
  for (const { change, difference, before } of changes) {
    const loss = before && losses.get(before.definition.file)!;
    if (change === "removed" || change === "renamed") loss!.removed.push(before!.definition);
    else if (change === "moved" || difference === "signature") loss!.displaced.push(before!.definition);
  }
  return [...losses.values()];
}

function dependentsOf(codebase: Codebase, changes: readonly SymbolChange[], deadline: Deadline): Dependent[] {
  const changed = changes.flatMap(({ change, difference, before, after, file }) => {
    if (difference === "signature") return after!;
    const isNewOrGone = (change === "added" || change === "removed") && file.before;
    return (isNewOrGone && typeConstructedBy(codebase, (after ?? before)!, file.after)) || [];
  });
  const newTypes = new Set(changes.flatMap(({ change, after }) => (change === "added" ? after! : [])));
  return [...new Set(changed)].flatMap((written): Dependent[] => {
    if (newTypes.has(written) || deadline.isUp()) return [];
    const definition = twinIn(codebase, written);
    const target = written.name;
    return [
      ...callersOf(codebase, definition, deadline).map((use) => ({ ...use, target, isOverride: false })),
      ...overridesOf(codebase, definition, deadline).map((enclosing) => {
        const { file, nameStart: start } = enclosing;
        return { file, start, enclosing, confidence: "resolved" as const, target, isOverride: true };
      }),
    ];
  });
}

/** The definitions whose users may now see other behaviour. What is new has no users but those that changed with it. */
function originsOf(codebase: Codebase, changes: readonly SymbolChange[]): Definition[] {
  return changes.flatMap(({ change, difference, before, after, file }) => {
    if (difference === "doc" || change === "unchanged") return [];
    // A new member may override, and be called through its supertype.
    if (after) return difference || (change === "added" && after.within && file.before) ? twinIn(codebase, after) : [];
    const owner = file.after?.definitions.find(({ name }) => name === before!.within?.name);
    const type = owner && twinIn(codebase, owner);
    if (!type?.hasMembers) return [];
    const { declarations } = codebase.resolverFor(type.file)!;
    const isInherited = (each: Definition) => declarations.ownMembers(each, before!.definition.name).length > 0;
    return typeConstructedBy(codebase, before!, file.after) || ancestorsOf(codebase, type).some(isInherited)
      ? type
      : [];
  });
}

export function consequencesOf(
  codebase: Codebase,
  files: readonly ChangedFile[],
  changes: readonly SymbolChange[],
  isTest: IsTest,
  deadline: Deadline,
): Consequences {
  const stranded = strandedUses(codebase, lossesOf(files, changes), deadline);
  const dependents = apartFrom(stranded, dependentsOf(codebase, changes, deadline));
  const broken = stranded.filter(({ confidence }) => confidence === "resolved");
  const origins = [...originsOf(codebase, changes), ...broken.flatMap(({ enclosing }) => enclosing ?? [])];
  const { affected, testFiles } = impactOf(codebase, origins, { isTest, deadline, members: false, overrides: false });

  const touched = [
    ...files.flatMap(({ path, status, after, unread }) => (after || (unread && status !== "deleted") ? { path } : [])),
    ...changes.flatMap(({ change, after }) =>
      after && change !== "unchanged" ? { path: after.definition.file.path, enclosing: after.definition } : [],
    ),
  ].map((each) => ({ ...each, confidence: "resolved" as const }));
  const sites = [...touched, ...stranded.map((each) => ({ ...each, path: each.file.path }))];
  // Code at the top level runs when its file is loaded, and a file that was not compared may have changed anywhere.
  const loaded = [
    ...files.flatMap((file) => (file.unread || hasTopLevelChange(file) ? file.path : [])),
    ...broken.flatMap(({ file, enclosing }) => (enclosing ? [] : file.path)),
  ];
  const importers = loaded.length > 0 ? importersOf(codebase, loaded, deadline, isTest) : [];
  const reached: TestFile[] = [
    ...sites.flatMap((site) => {
      const { path, confidence } = site;
      return isTest(path, "enclosing" in site ? site.enclosing : undefined) ? { path, confidence, depth: 0 } : [];
    }),
    ...testFiles,
    ...importers.map(({ file }) => ({ path: file.path, confidence: "possible" as const, depth: 1 })),
  ];
  const tests = new Map<string, TestFile>();
  for (const each of reached.sort(
    (a, b) => Number(a.confidence === "possible") - Number(b.confidence === "possible"),
  )) {
    if (!tests.has(each.path) && !isTestSupport(each.path)) tests.set(each.path, each);
  }
  return { stranded, dependents, affected, testFiles: [...tests.values()] };
}
