// What a change to some definitions may break, at any distance, and the tests that would show it.
import { posix } from "node:path";
import { type Definition, Flag, type SourceFile } from "../native/facts/index.ts";
import { variableAround } from "../resolve/reaching.ts";
import type { Codebase } from "./codebase.ts";
import { type Deadline, NEVER } from "./deadline.ts";
import { type Use, usesThroughDispatch } from "./dispatch.ts";
import type { Confidence } from "./graph.ts";
import { principalOf } from "./identity.ts";
import { importersOf } from "./importers.ts";
import { overridesOf } from "./inheritance.ts";
import { membersOf } from "./members.ts";
import { reach, surestFirst } from "./reach.ts";
import { type Role, referencesTo } from "./references.ts";
import { type IsTest, isTestSupport, testClassifier } from "./test-code.ts";

/** Where one piece of code depends on a definition. `nested` is a function's dependence on one that it defines. */
export interface Dependence extends Omit<Use, "role"> {
  role: Role | "override" | "nested";
  on: Definition;
}

export interface Affected {
  /** Undefined for a file's top-level code. */
  symbol: Definition | undefined;
  file: SourceFile;
  /** 1 for a direct user. */
  depth: number;
  /** `possible` if every chain that leads here has a possible step. */
  confidence: Confidence;
  isTest: boolean;
  /** The last step of the surest and then shortest chain. */
  site: Dependence;
}

export interface TestFile {
  path: string;
  confidence: Confidence;
  /** 0 if it holds one of the changed definitions. */
  depth: number;
}

export interface Impact {
  /** Each once: resolved before possible, then nearest first. */
  affected: Affected[];
  /** In the same order. Helpers and fixtures are left out. */
  testFiles: TestFile[];
  /** Whether `maxDepth` left users unexamined. */
  isCut: boolean;
}

export interface ImpactOptions {
  isTest?: IsTest | undefined;
  deadline?: Deadline | undefined;
  maxDepth?: number | undefined;
  /** Whether what overrides a changed member is affected, as it is by a new signature. True by default. */
  overrides?: boolean | undefined;
  /** Whether a changed type stands for its members too. True by default. */
  members?: boolean | undefined;
}

/** Outside functions, the variable that a use helps to set carries the change on. */
function symbolAround({ enclosing, expression, start }: Dependence): Definition | undefined {
  const variable = expression && !enclosing?.isCallable ? variableAround(expression.scope, start) : undefined;
  return variable?.name && !variable.is(Flag.local) && !variable.is(Flag.hidden) ? variable : enclosing;
}

function dependencesOn(codebase: Codebase, on: Definition, withOverrides: boolean, deadline: Deadline): Dependence[] {
  const found: Dependence[] = usesThroughDispatch(codebase, on, deadline, referencesTo).map((use) => ({ ...use, on }));
  const add = ({ file, nameStart: start, name }: Definition, role: Dependence["role"], enclosing: Definition) =>
    found.push({ file, start, name, role, confidence: "resolved", enclosing, on });
  for (const each of withOverrides ? overridesOf(codebase, on, deadline) : []) add(each, "override", each);
  // Nothing need name a decorated inner function, or the method of an anonymous class, for it to run.
  let outer = on.isVariable ? undefined : on.parent;
  while (outer && !(outer.isCallable && outer.name)) outer = outer.parent;
  if (outer) add(on, "nested", outer);
  return found;
}

/** Beyond the direct users, an import breaks nothing, and a bare name that may fit is too weak a sign. */
const carriesOn = ({ role, confidence }: Dependence) =>
  confidence === "possible" ? role === "call" : role !== "import";

function findAffected(codebase: Codebase, changed: ReadonlySet<Definition>, isTest: IsTest, options: ImpactOptions) {
  const { deadline = NEVER, overrides = true } = options;
  const nodeAfter = (site: Dependence) => {
    const around = site.role === "import" ? undefined : symbolAround(site);
    return around && principalOf(codebase, around);
  };
  const stepsFrom = (on: Definition, depth: number) =>
    dependencesOn(codebase, on, overrides && depth === 0, deadline).filter((site) => depth === 0 || carriesOn(site));
  const { reached, isCut } = reach(changed, { stepsFrom, nodeAfter }, options);

  // An import matters only where nothing else in its file does, as in a barrel: it breaks if the name goes.
  const using = new Set(
    reached.flatMap(({ step, confidence }) => (step.role !== "import" && confidence === "resolved" ? step.file : [])),
  );
  const affected = new Map<Definition | SourceFile, Affected>();
  const isImport = ({ step }: (typeof reached)[number]) => Number(step.role === "import");
  for (const { step: site, depth, confidence } of reached.sort(
    (a, b) => surestFirst(a, b) || isImport(a) - isImport(b),
  )) {
    const { file } = site;
    const symbol = nodeAfter(site);
    if (affected.has(symbol ?? file) || (symbol && changed.has(symbol)) || (site.role === "import" && using.has(file)))
      continue;
    affected.set(symbol ?? file, { symbol, file, depth, confidence, isTest: isTest(file.path, site.enclosing), site });
  }
  return { affected: [...affected.values()], isCut };
}

/** Tests that reach affected code without naming it: by importing a file that runs it, or through a pytest fixture. */
function indirectTests(
  codebase: Codebase,
  affected: readonly Affected[],
  isTest: IsTest,
  deadline: Deadline,
): TestFile[] {
  const found: TestFile[] = [];
  const depths = new Map<string, number>();
  for (const { symbol, file, depth, site } of affected) {
    if (!symbol && site.role !== "import" && !depths.has(file.path)) depths.set(file.path, depth);
    if (!symbol || posix.basename(file.path) !== "conftest.py") continue;
    for (const path of codebase.snapshot.pathsWith(symbol.name, "mentioned")) {
      if (path.startsWith(file.folder && `${file.folder}/`) && isTest(path))
        found.push({ path, confidence: "possible", depth: depth + 1 });
    }
  }
  for (const { file, loads } of importersOf(codebase, [...depths.keys()], deadline, isTest))
    found.push({ path: file.path, confidence: "possible", depth: depths.get(loads[0]!)! + 1 });
  return found;
}

/** Follows every kind of use, through overrides and interfaces too. */
export function impactOf(codebase: Codebase, changed: readonly Definition[], options: ImpactOptions = {}): Impact {
  const { isTest = testClassifier(), deadline = NEVER } = options;
  const seeds = new Set(changed.map((each) => principalOf(codebase, each)));
  for (const seed of options.members === false ? [] : seeds)
    for (const member of membersOf(codebase, seed)) seeds.add(member);
  const { affected, isCut } = findAffected(codebase, seeds, isTest, options);

  const reached: TestFile[] = [
    ...[...seeds].flatMap((each) =>
      isTest(each.file.path, each) ? { path: each.file.path, confidence: "resolved" as const, depth: 0 } : [],
    ),
    ...affected.flatMap(({ file, confidence, depth, isTest }) =>
      isTest ? { path: file.path, confidence, depth } : [],
    ),
    ...indirectTests(codebase, affected, isTest, deadline),
  ];
  return { affected, testFiles: testsToRun(reached), isCut };
}

/** Each file once, by its surest and shortest chain, and without helpers and fixtures. */
export function testsToRun(reached: readonly TestFile[]): TestFile[] {
  const files = new Map<string, TestFile>();
  for (const each of [...reached].sort((a, b) => surestFirst(a, b) || (a.path < b.path ? -1 : 1))) {
    if (!files.has(each.path) && !isTestSupport(each.path)) files.set(each.path, each);
  }
  return [...files.values()];
}
