// What a newcomer to some code needs first. Paths are root-relative, and every list has its most important item first.
import { isDocument, languageOfPath } from "../../languages/catalog.ts";
import type { Definition } from "../../native/facts/index.ts";
import type { Codebase } from "../codebase.ts";
import type { Deadline } from "../deadline.ts";
import type { IsTest } from "../test-code.ts";
import { type Digraph, cycleIn, rankNodes, tangles } from "./digraph.ts";
import { type EntryPoint, entryPointsOf } from "./entry-points.ts";
import { type Folder, folderAround, foldersOf } from "./folders.ts";
import { type Usage, usageOf } from "./usage.ts";

export interface Overview {
  languages: { language: string; files: number; lines: number }[];
  testFiles: number;
  /** In order of path. */
  folders: Folder[];
  entryPoints: EntryPoint[];
  /** `users` counts the other production files that use it. */
  centralFiles: { file: string; lines: number; users: number }[];
  centralSymbols: { definition: Definition; users: number }[];
  /** `files` counts those in `from` that use something in `to`. */
  dependencies: { from: string; to: string; files: number }[];
  /** Files that all reach each other by imports, and one cycle among them. */
  cycles: { files: string[]; cycle: string[] }[];
}

export interface OverviewRequest {
  scope: string;
  /** Every file in the scope. */
  paths: readonly string[];
  depth: number;
  isTest: IsTest;
  deadline: Deadline;
}

/** Samples and tooling use the product, but are not what it is built on or started by. */
const SIDE_FOLDER = /(?:^|\/)_?(?:examples?|samples?|demos?|bench(?:es|marks?)?|fixtures?|third[-_]party)\//i;

const increment = <Key>(counts: Map<Key, number>, key: Key, amount = 1) =>
  counts.set(key, (counts.get(key) ?? 0) + amount);

/** Go imports every file of a package, so there only the names tell which files are used. */
function filesUsedBy(path: string, { imports, symbols }: Usage): string[] {
  const named = [...symbols].map(({ file }) => file.path);
  return [...new Set(path.endsWith(".go") ? named : [...imports, ...named])].filter((each) => each !== path);
}

/** PageRank alone favours the one small helper of a popular file, and a count alone a widely used constant. */
function centralIn(graph: Digraph, usages: ReadonlyMap<string, Usage>, lineCounts: ReadonlyMap<string, number>) {
  const ranks = rankNodes(graph);
  const fileUsers = new Map<string, number>();
  const symbolUsers = new Map<Definition, number>();
  const symbolScores = new Map<Definition, number>();
  for (const [path, targets] of graph) {
    for (const target of targets) increment(fileUsers, target);
    for (const symbol of usages.get(path)!.symbols) {
      if (!lineCounts.has(symbol.file.path) || symbol.file.path === path) continue;
      increment(symbolUsers, symbol);
      increment(
        symbolScores,
        symbol,
        ranks.get(path)! ** 0.25 * (symbol.isVariable || symbol.kind === "variant" ? 0.5 : 1),
      );
    }
  }
  const score = (file: string) =>
    Math.sqrt(ranks.get(file)!) * fileUsers.get(file)! * Math.log2(2 + lineCounts.get(file)!) ** 2;
  const files = [...graph.keys()].filter((file) => lineCounts.has(file) && fileUsers.has(file));
  const symbols = [...symbolScores.keys()].filter(({ file }) => graph.has(file.path));
  return {
    centralFiles: files
      .sort((a, b) => score(b) - score(a))
      .map((file) => ({ file, lines: lineCounts.get(file)!, users: fileUsers.get(file)! })),
    centralSymbols: symbols
      .sort((a, b) => symbolScores.get(b)! - symbolScores.get(a)!)
      .map((definition) => ({ definition, users: symbolUsers.get(definition)! })),
  };
}

function dependenciesAmong(graph: Digraph, folderOf: (path: string) => string | undefined): Overview["dependencies"] {
  const counts = new Map<string, number>();
  for (const [path, targets] of graph) {
    const from = folderOf(path);
    for (const to of from === undefined ? [] : new Set(targets.map(folderOf))) {
      if (to !== undefined && to !== from) increment(counts, `${from}\0${to}`);
    }
  }
  const rows = [...counts].map(([key, files]) => ({ from: key.split("\0")[0]!, to: key.split("\0")[1]!, files }));
  return rows.sort((a, b) => b.files - a.files);
}

export function overviewOf(codebase: Codebase, { scope, paths, depth, isTest, deadline }: OverviewRequest): Overview {
  const lineCounts = new Map<string, number>();
  const languages = new Map<string, Overview["languages"][number]>();
  for (const path of paths) {
    const summary = codebase.snapshot.summary(path);
    const language = summary?.language || languageOfPath(path)?.name;
    if (!language || isDocument(path)) continue;
    const lines = summary?.status === "parsed" ? summary.lineCount : 0;
    const total = languages.get(language) ?? { language, files: 0, lines: 0 };
    languages.set(language, { language, files: total.files + 1, lines: total.lines + lines });
    lineCounts.set(path, lines);
  }

  const sources = [...lineCounts.keys()];
  const isSide = (path: string) => isTest(path) || SIDE_FOLDER.test(path);
  // Asked about tests or examples themselves, they are the subject.
  const counts = sources.every(isSide) ? (path: string) => lineCounts.has(path) : (path: string) => !isSide(path);
  const usages = usageOf(codebase, deadline);
  const counted = [...usages].filter(([path]) => counts(path));
  const graph = new Map(counted.map(([path, usage]) => [path, filesUsedBy(path, usage)]));
  const imports = new Map(
    counted.filter(([path]) => lineCounts.has(path)).map(([path, usage]) => [path, [...usage.imports]]),
  );

  const folders = foldersOf(scope, lineCounts, depth);
  const folderPaths = new Set(folders.map(({ path }) => path));
  const entryPoints = entryPointsOf(codebase.snapshot, scope).filter(({ file }) => lineCounts.has(file));
  return {
    languages: [...languages.values()].sort((a, b) => b.lines - a.lines),
    testFiles: sources.filter((path) => isTest(path)).length,
    folders,
    entryPoints: [
      ...entryPoints.filter(({ file }) => counts(file)),
      ...entryPoints.filter(({ file }) => !counts(file) && !isTest(file)),
    ],
    ...centralIn(graph, usages, lineCounts),
    dependencies: dependenciesAmong(graph, (path) =>
      lineCounts.has(path) ? folderAround(path, folderPaths, scope) : undefined,
    ),
    cycles: tangles(imports).map((files) => ({ files, cycle: cycleIn(imports, files) })),
  };
}
