import { lstatSync } from "node:fs";
import { join } from "node:path";
import * as Type from "typebox";
import { type TextPattern, addon } from "../native/addon.ts";
import { searchFiles } from "../native/search.ts";
import { IGNORED } from "../search/text/entries.ts";
import { badPattern, textPatternOf } from "../search/text/expression.ts";
import type { Skipped } from "../workspace/workspace.ts";
import { type GrepRow, type TextHit, grepLayout, grepRows } from "./finding/grep-rows.ts";
import { notesOnUnreached, pageByFile, refusedIn, spellPath, totalOf } from "./finding/hits.ts";
import { atLeast, looseNumber, notesOnPassedOver, placeOf } from "./finding/places.ts";
import type { Target, ToolContext } from "./framework/context.ts";
import { type List, listLayout, pageOf } from "./framework/list.ts";
import { budgetParameters, pageParameters, settingsParameters, stringEnum } from "./framework/parameters.ts";
import { defineTool } from "./framework/tool.ts";
import { counted } from "./structural/notes.ts";

const DEFAULT_LIMIT = 100;
const REASONS = { tooSlow: "the pattern is too slow on a long line", tooLarge: "a line of over 128 MB" };

const parameters = Type.Object({
  pattern: Type.String({ description: "regex (no look-around)" }),
  path: Type.Optional(Type.String({ description: "file or directory" })),
  glob: Type.Optional(Type.String({ description: "e.g. *.ts, src/**/*.ts or !test" })),
  ignoreCase: Type.Optional(Type.Boolean()),
  literal: Type.Optional(Type.Boolean()),
  context: Type.Optional(Type.Number({ description: "lines around each hit" })),
  limit: looseNumber(),
  offset: pageParameters.offset,
  summary: Type.Optional(Type.Boolean({ description: "only counts per file" })),
  scope: Type.Optional(stringEnum(["symbol"], { description: "show each hit's whole symbol" })),
  scopeContext: Type.Optional(Type.Number({ description: "only this many lines of it around each hit" })),
  excludeDirs: settingsParameters.excludeDirs,
  maxDepth: settingsParameters.maxDepth,
  ...budgetParameters,
});
type Arguments = Type.Static<typeof parameters>;

interface Counts extends List<{ file: string; count: number }> {
  /** Matching lines in all files. */
  matches: number;
}

/** Paths are root-relative. `matters` says whether a skip must be named even if there are hits. */
async function filesToSearch(
  context: ToolContext,
  target: Target,
  { glob: written, excludeDirs, maxDepth }: Arguments,
) {
  if (target.isFile) return { paths: [target.scope], skipped: [], matters: () => true };
  const place = await placeOf(context, target, { excludeDirs, maxDepth });
  let { files, skipped } = place;
  let asked: Skipped[] = [];
  if (written) {
    const { Glob, filterPaths } = await import("../search/text/glob.ts");
    const isNegated = written.startsWith("!");
    const glob = new Glob(written.slice(Number(isNegated)), place.folder, false);
    const isWanted = (path: string) => (isNegated ? !glob.covers(path) : glob.matches(path));
    files = filterPaths(files, isWanted, context.cancel);
    if (!isNegated) asked = filterPaths(skipped, ({ file }) => glob.matches(file), context.cancel);
    // As in ripgrep, a glob that matches an ignored file overrules the ignore file.
    const overruled = asked.filter(({ file, reason }) => reason === IGNORED && isRegularFile(place.folder, file));
    if (overruled.length > 0) files = [...files, ...overruled.map(({ file }) => file)].sort();
    const searched = new Set(overruled);
    const remains = (skip: Skipped) => skip.file.endsWith("/") || (isWanted(skip.file) && !searched.has(skip));
    skipped = filterPaths(skipped, remains, context.cancel);
  }
  const fromRoot = (path: string) => (target.scope ? `${target.scope}/${path}` : path);
  const askedFor = new Set(asked.map(({ file }) => fromRoot(file)));
  return {
    paths: files.map(fromRoot),
    skipped: skipped.map(({ file, reason }) => ({ file: fromRoot(file), reason })),
    // Outside git, ripgrep would not have heeded a .gitignore.
    matters: ({ file, reason }: Skipped) => reason === IGNORED && (!place.isInGit || askedFor.has(file)),
  };
}

const isRegularFile = (folder: string, path: string) =>
  lstatSync(join(folder, path), { throwIfNoEntry: false })?.isFile() ?? false;

export default defineTool({
  name: "grep",
  description: `Search file contents. Hits are grouped by file and [enclosing symbol], as LINE:HASH|text with anchors for edit. Respects .gitignore. Default limit ${DEFAULT_LIMIT}.`,
  promptSnippet: "Search file contents for patterns (respects .gitignore)",
  parameters,
  unlistedParameters: ["excludeDirs", "maxDepth", "maxTokens"],
  overridesPi: true,
  singleFile: true,
  defaultMaxTokens: 8000,
  commands: [
    {
      name: "grep",
      summary: "Search text, with each hit under its symbol",
      positionals: ["pattern", "path"],
      examples: ["grep 'TODO|FIXME' src --glob '*.ts'", "grep retry --scope symbol"],
    },
  ],

  async run(args, context): Promise<List<GrepRow> | Counts> {
    const pattern = textPatternOf(args.pattern, args);
    const [offset, limit] = [args.offset ?? 0, atLeast(1, args.limit ?? DEFAULT_LIMIT)];
    const target = context.open(args.path || ".");
    const { paths, skipped, matters } = await filesToSearch(context, target, args);
    const { reports, unreached } = await searchFiles<TextHit, TextPattern>(addon().searchText, pattern, {
      root: target.workspace.root,
      paths,
      wanted: args.summary ? 0 : offset + limit,
      cancel: context.cancel,
    }).catch((error: Error) => {
      throw error.name === "TypeError" ? badPattern(args.pattern, error.message) : error;
    });

    const total = totalOf(reports);
    const notes = [
      ...notesOnUnreached(unreached),
      ...notesOnPassedOver([...refusedIn(reports, REASONS), ...skipped], target.display, total === 0, matters),
    ];
    if (paths.length === 0 && args.glob) notes.unshift("No file matches the glob.");
    if (args.summary) {
      const counts = reports.flatMap(({ path, total: count }) => (count ? { file: target.display(path), count } : []));
      counts.sort((a, b) => b.count - a.count);
      return { ...pageOf(counts, { offset, limit }, notes), matches: total };
    }
    const isScoped = args.scope !== undefined || args.scopeContext !== undefined;
    const results = await grepRows(context, target, pageByFile(reports, offset, limit), {
      context: atLeast(0, args.context ?? 0),
      inSymbol: isScoped ? atLeast(0, args.scopeContext ?? Infinity) : undefined,
    });
    return { results, total, notes };
  },

  render(answer, view) {
    if (!("matches" in answer)) return grepLayout(answer, view);
    const heading = `${counted(answer.matches, "matching line")} in ${counted(answer.total, "file")}`;
    return listLayout(answer, view, (rows) =>
      [heading, ...rows.map(({ file, count }) => `${spellPath(file)}: ${count}`)].join("\n"),
    );
  },

  details: ({ results, total }) => (results.length < total ? { matchLimitReached: results.length } : undefined),
});
