// Each relation, as the sites that bear it out.
import type { Hop } from "../../analysis/call-path.ts";
import { type Code, MAX_CANDIDATES, callsFrom } from "../../analysis/callees.ts";
import { usesThroughDispatch } from "../../analysis/dispatch.ts";
import type { Confidence } from "../../analysis/graph.ts";
import { principalOf } from "../../analysis/identity.ts";
import { type TestFile, impactOf, testsToRun } from "../../analysis/impact.ts";
import {
  type Importer,
  importersOf,
  importsIn,
  importsOfPackage,
  unresolvedImportsLike,
} from "../../analysis/importers.ts";
import { constructorsOf, declaringTypeOf, overridesOf, subtypesOf } from "../../analysis/inheritance.ts";
import { isContainer } from "../../analysis/members.ts";
import { functionsInOtherLanguages, usesInOtherLanguages, usesOfExternal } from "../../analysis/name-matches.ts";
import { enclosingOf } from "../../analysis/naming.ts";
import { type Reached, reach } from "../../analysis/reach.ts";
import { calledBy, callsTo, referencesTo } from "../../analysis/references.ts";
import { UserError } from "../../errors.ts";
import { type Definition, type Expression, Flag, type SourceFile } from "../../native/facts/index.ts";
import type { Inquiry } from "../navigation/inquiry.ts";
import { counted } from "../structural/notes.ts";
import type { Arguments } from "./answer.ts";
import { type Files, type Subject, definitionsOf } from "./subjects.ts";

/** What a site refers to. */
export type Referent =
  | { is: "symbol"; definition: Definition }
  | { is: "file"; path: string }
  | { is: "external" | "unresolved"; name: string; candidates?: number };

export interface Finding {
  file: SourceFile;
  start: number;
  enclosing: Definition | undefined;
  to: Referent;
  role: string;
  confidence: Confidence;
  depth: number;
  via?: Definition | undefined;
}

export interface Findings {
  findings: Finding[];
  remarks?: string[];
  testFiles?: TestFile[];
}

type Step = Omit<Finding, "depth">;

const symbol = (definition: Definition): Referent => ({ is: "symbol", definition });
const siteOf = (site: Expression) => ({ file: site.file, start: site.start, enclosing: enclosingOf(site) });
const flattened = (reached: readonly Reached<Step>[]): Finding[] =>
  reached.map(({ step, depth, confidence }) => ({ ...step, depth, confidence }));

/** Of files, what they do among themselves is not asked for. */
function isOutside(subject: Subject): (path: string) => boolean {
  const own = new Set("paths" in subject ? subject.paths : []);
  return (path) => !own.has(path);
}

export function uses(inquiry: Inquiry, subject: Subject, args: Arguments, onlyCalls: boolean): Findings {
  const { codebase, deadline } = inquiry;
  const isWanted = ({ role }: { role: string }) =>
    onlyCalls ? role === "call" : (args.role?.some((each) => each === role) ?? true);
  if (subject.is === "external") {
    const to: Referent = { is: "external", name: subject.names.join(".") };
    return {
      findings: usesOfExternal(codebase, subject.names, deadline)
        .filter(isWanted)
        .map((use) => ({ ...use, to, depth: 1 })),
    };
  }
  const stepsFrom = (used: Definition, depth: number): Step[] => {
    const own = usesThroughDispatch(codebase, used, deadline, onlyCalls ? callsTo : referencesTo);
    const foreign = args.crossLanguage && depth === 0 ? usesInOtherLanguages(codebase, used, deadline) : [];
    const to = symbol(used);
    return [...own, ...foreign].filter(isWanted).map((use) => ({ ...use, to }));
  };
  const nodeAfter = ({ enclosing }: Step) => enclosing && principalOf(codebase, enclosing);
  const starts = definitionsOf(inquiry, subject).map((each) => principalOf(codebase, each));
  const { reached } = reach(starts, { stepsFrom, nodeAfter }, { maxDepth: args.depth ?? 1, deadline });
  const isElsewhere = isOutside(subject);
  const findings = flattened(reached).filter(({ file }) => isElsewhere(file.path));
  if (!onlyCalls || subject.is !== "symbol" || findings[0]?.confidence === "resolved") return { findings };

  // A callback or a property has no call of its own, and must not pass for unused.
  const others = referencesTo(codebase, subject.definition, deadline).filter(
    ({ role, confidence }) => role !== "call" && role !== "import" && confidence === "resolved",
  );
  return {
    findings,
    remarks: others.length > 0 ? [`It has ${counted(others.length, "other use")}: see its references.`] : [],
  };
}

/** What leaves the project is listed on request, and otherwise counted. */
function withOutside(findings: Finding[], { external }: Arguments): Findings {
  if (external) return { findings };
  const isHidden = ({ to }: Finding) => "name" in to && !to.candidates;
  const counts = ["external", "unresolved"].flatMap((kind) => {
    const { length } = findings.filter((each) => isHidden(each) && each.to.is === kind);
    return length > 0 ? `${length} ${kind}` : [];
  });
  const remarks = counts.length > 0 ? [`Not listed: ${counts.join(", ")} (option "external").`] : [];
  return { findings: findings.filter((each) => !isHidden(each)), remarks };
}

export function codeOf({ codebase }: Inquiry, subject: Subject): Code[] {
  if (subject.is === "symbol") return [subject.definition];
  return subject.is === "external" ? [] : subject.paths.flatMap((path) => codebase.snapshot.source(path) ?? []);
}

export function callees(inquiry: Inquiry, subject: Subject, args: Arguments): Findings {
  const { codebase, deadline } = inquiry;
  const stepsFrom = (code: Code) =>
    callsFrom(codebase, code).flatMap(({ site, confidence, targets, name, outside }): Step[] => {
      const call = { ...siteOf(site), role: "call", confidence };
      if (targets.length > MAX_CANDIDATES)
        return [{ ...call, to: { is: "unresolved", name, candidates: targets.length } }];
      const isOpen = outside !== undefined || confidence === "possible" || targets[0]!.is(Flag.declaration);
      const foreign =
        args.crossLanguage && isOpen ? functionsInOtherLanguages(codebase, calledBy(site).name, site.file) : [];
      return [
        ...(outside ? [{ is: outside, name }] : targets.map(symbol)).map((to) => ({ ...call, to })),
        ...foreign.map((each): Step => ({ ...call, to: symbol(each), confidence: "possible" })),
      ];
    });
  // Making an instance runs its constructor, and not the rest of its class.
  const nodeAfter = ({ to }: Step): Code | undefined =>
    to.is !== "symbol"
      ? undefined
      : isContainer(to.definition)
        ? constructorsOf(codebase, to.definition)[0]
        : to.definition;
  const { reached } = reach(
    codeOf(inquiry, subject),
    { stepsFrom, nodeAfter },
    { maxDepth: args.depth ?? 1, deadline },
  );
  return withOutside(flattened(reached), args);
}

export const pathFindings = (hops: readonly Hop[]): Finding[] =>
  hops.map(({ site, to, confidence, via }, index) => ({
    ...siteOf(site),
    to: symbol(to),
    role: "call",
    confidence,
    via,
    depth: index + 1,
  }));

export function impact(inquiry: Inquiry, subject: Subject, { depth: maxDepth }: Arguments): Findings {
  const { codebase, deadline, isTest } = inquiry;
  const { affected, testFiles, isCut } = impactOf(codebase, definitionsOf(inquiry, subject), {
    isTest,
    deadline,
    maxDepth,
  });
  const isElsewhere = isOutside(subject);
  const findings = affected
    .filter(({ file }) => isElsewhere(file.path))
    .map(({ site, symbol: enclosing, depth, confidence }): Finding => ({
      ...site,
      enclosing,
      to: symbol(site.on),
      depth,
      confidence,
    }));
  const remarks = isCut ? [`Stopped at depth ${maxDepth}; more may lie beyond.`] : [];
  if (!("paths" in subject)) return { findings, testFiles, remarks };

  // A file may be imported only for what it does as it loads.
  const known = new Set(findings.flatMap(({ file, confidence }) => (confidence === "resolved" ? file : [])));
  const loading = importers(inquiry, subject, 1).findings.filter(({ file }) => !known.has(file));
  const tests: TestFile[] = [
    ...subject.paths.map((path) => ({ path, confidence: "resolved" as const, depth: 0 })),
    ...loading.map(({ file, confidence }) => ({ path: file.path, confidence, depth: 1 })),
  ].filter(({ path }) => isTest(path));
  return { findings: [...findings, ...loading], testFiles: testsToRun([...tests, ...testFiles]), remarks };
}

const importStep = ({ entry }: Importer, to: Referent): Step => ({
  ...siteOf(entry.expression),
  to,
  role: "import",
  confidence: "resolved",
});

const SHARED_PACKAGE = "Files of one package use each other without imports; references and callees show that.";
const remarksOnPackages = ({ is, path }: Files) =>
  is === "file" && /\.(?:go|java|kt|scala)$/.test(path) ? [SHARED_PACKAGE] : [];

export function importers({ codebase, deadline }: Inquiry, subject: Files, maxDepth = 1): Findings {
  const { specifier, paths } = subject;
  const spelled = specifier !== undefined && paths.length === 0 ? importsOfPackage(codebase, specifier, deadline) : [];
  const findings = spelled.map((each): Finding => ({
    ...importStep(each, { is: "external", name: specifier! }),
    depth: 1,
  }));
  const seen = new Set([...paths, ...spelled.map(({ file }) => file.path)]);
  // One pass over the files serves a whole level.
  for (let level = [...seen], depth = spelled.length > 0 ? 2 : 1; level.length > 0 && depth <= maxDepth; depth++) {
    const found = importersOf(codebase, level, deadline, (path) => !seen.has(path));
    for (const each of found) findings.push({ ...importStep(each, { is: "file", path: each.loads[0]! }), depth });
    level = [...new Set(found.map(({ file }) => file.path))];
    for (const path of level) seen.add(path);
  }
  for (const each of subject.is === "file" ? unresolvedImportsLike(codebase, subject.path, deadline) : [])
    findings.push({ ...importStep(each, { is: "file", path: subject.path }), confidence: "possible", depth: 1 });
  return { findings, remarks: remarksOnPackages(subject) };
}

export function dependencies({ codebase, deadline }: Inquiry, subject: Files, args: Arguments): Findings {
  if (subject.paths.length === 0)
    throw new UserError(`${subject.path} is outside the project, so its dependencies are unknown.`);
  const isElsewhere = isOutside(subject);
  const stepsFrom = (path: string) =>
    importsIn(codebase, path).flatMap((each): Step[] => {
      const { file, entry, loads } = each;
      if (loads.length > 0) return loads.filter(isElsewhere).map((path) => importStep(each, { is: "file", path }));
      if (codebase.resolverFor(file)!.imports.isOutside(entry))
        return [importStep(each, { is: "external", name: entry.specifier })];
      return [{ ...importStep(each, { is: "unresolved", name: entry.specifier }), confidence: "possible" }];
    });
  const nodeAfter = ({ to }: Step) => (to.is === "file" ? to.path : undefined);
  const { reached } = reach(subject.paths, { stepsFrom, nodeAfter }, { maxDepth: args.depth ?? 1, deadline });
  const { findings, remarks = [] } = withOutside(flattened(reached), args);
  return { findings, remarks: [...remarks, ...remarksOnPackages(subject)] };
}

/** A type's subtypes, or the members that override a member. */
export function implementations(inquiry: Inquiry, subject: Subject, args: Arguments): Findings {
  const { codebase, deadline } = inquiry;
  const at = ({ file, nameStart: start }: Definition) => ({ file, start, confidence: "resolved" as const });
  const findings = definitionsOf(inquiry, subject).flatMap((definition): Finding[] => {
    if (!codebase.resolverFor(definition.file)) return [];
    if (declaringTypeOf(codebase, definition)) {
      const to = symbol(definition);
      return overridesOf(codebase, definition, deadline).map((each) => ({
        ...at(each),
        enclosing: each,
        to,
        role: "override",
        depth: 1,
      }));
    }
    return subtypesOf(codebase, definition, deadline, args.depth).map(({ type, writtenAt, parent, depth }) => ({
      ...at(writtenAt),
      enclosing: type,
      to: symbol(parent),
      role: "supertype",
      depth,
    }));
  });
  return { findings };
}
