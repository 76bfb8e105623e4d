import { join } from "node:path";
import * as Type from "typebox";
import { UserError } from "../errors.ts";
import { type Language, grammarOf, languageNamed } from "../languages/catalog.ts";
import { factsPlanner } from "../languages/queries.ts";
import { type CodePattern, type Plan, addon } from "../native/addon.ts";
import { type FileReport, searchFiles } from "../native/search.ts";
import { cached } from "../resolve/memo.ts";
import { compilePattern } from "../search/patterns/compile.ts";
import {
  type AnchoredLine,
  anchoredLine,
  notesOnUnreached,
  pageByFile,
  refusedIn,
  spellLine,
  spellPath,
  totalOf,
} from "./finding/hits.ts";
import type { Target, ToolContext } from "./framework/context.ts";
import { defaultMaxTokens } from "./framework/layout.ts";
import { listLayout, notesOnSkipped } from "./framework/list.ts";
import { budgetParameters, pageParameters, settingsParameters } from "./framework/parameters.ts";
import { defineTool } from "./framework/tool.ts";
import { counted, firstFew } from "./structural/notes.ts";
import { type Selection, type Source, selectSources } from "./structural/sources.ts";

const MAX_RESULTS = 100_000;
/** Of a longer match, the first and last lines are shown. */
const LONGEST_SHOWN_WHOLE = 4;
/** No budget has room for more characters than this for each token. */
const CHARACTERS_PER_TOKEN = 4;
const REASONS = { tooSlow: "too costly to parse, or too many ways to match" };

/** Columns count UTF-16 units from 1, and `endColumn` is the one after the last. */
interface CodeHit {
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
  text: string;
  textCut?: true;
  variables: Record<string, string>;
}

interface Row extends CodeHit {
  file: string;
  /** Only in the rows that the text answer may have room for. */
  lines?: AnchoredLine[];
}

/** The grammars in which a file may hold code of the language. With `--lang html` the pattern is markup. */
function grammarsFor({ language, dialect }: Source, only: Language): { grammar: string; host?: Plan }[] {
  if (!language.guests || only.name === "html") return [{ grammar: grammarOf(only, dialect) }];
  const host = factsPlanner.planFor(language, dialect);
  return language.guests.flatMap((each) => {
    const guest = languageNamed(each)!;
    return only === language || only === guest ? { grammar: grammarOf(guest, each), host } : [];
  });
}

/** Dialects have grammars of their own, and a pattern may parse in only one. */
function patternsFor(pattern: string, { only, sources }: Selection) {
  const { name, grammars = {} } = only!;
  const parsesIn = cached((grammar: string) => compilePattern(pattern, name, grammar));
  const byReading = new Map<string, { grammar: string; host?: Plan; paths: string[] }>();
  for (const source of sources) {
    for (const { grammar, host } of grammarsFor(source, only!)) {
      const key = `${grammar} ${host && source.language.name}`;
      if (!byReading.get(key)?.paths.push(source.path)) byReading.set(key, { grammar, host, paths: [source.path] });
    }
  }
  const searches = [...byReading.values()].map((each) => ({ ...each, compiled: parsesIn(each.grammar) }));
  if (searches.some(({ compiled }) => compiled) || [grammarOf(only!, ""), ...Object.values(grammars)].some(parsesIn))
    return searches;
  throw new UserError(
    `The pattern does not parse as ${name}. Write whole code with its brackets closed, ` +
      "and $X for one node or $$$XS for any number, as in f($X, $$$XS).",
  );
}

function addLines(context: ToolContext, path: string, row: Row): number {
  const source = context.anchors.read(path);
  if (!source?.text.hasLine(row.endLine)) return 0;
  const count = row.endLine - row.line + 1;
  const numbers =
    count > LONGEST_SHOWN_WHOLE ? [row.line, row.endLine] : Array.from({ length: count }, (_, i) => row.line + i);
  row.lines = numbers.map((line) => anchoredLine(source, line));
  return row.lines.reduce((sum, line) => sum + spellLine(line).length, 0);
}

const isOnSameLines = (row: Row, other: Row | undefined) =>
  row.file === other?.file && row.line === other.line && row.endLine === other.endLine;

function rowsOf(context: ToolContext, target: Target, page: { path: string; hits: CodeHit[] }[], maxTokens: number) {
  const rows: Row[] = [];
  let room = maxTokens * CHARACTERS_PER_TOKEN;
  for (const { path, hits } of page) {
    for (const hit of hits) {
      const row: Row = { file: target.display(path), ...hit, text: hit.text.replaceAll("\r\n", "\n") };
      const length = room > 0 ? addLines(context, join(target.workspace.root, path), row) : 0;
      if (!isOnSameLines(row, rows.at(-1))) room -= length;
      rows.push(row);
    }
  }
  return rows;
}

function showRow(row: Row, previous: Row | undefined): string[] {
  if (isOnSameLines(row, previous)) return [];
  const lines = row.lines?.map(spellLine) ?? [`${row.line}|${row.text.split("\n", 1)[0]}`];
  if (row.endLine - row.line >= lines.length) lines.splice(1, 0, "…");
  return row.file === previous?.file ? lines : [spellPath(row.file), ...lines];
}

export default defineTool({
  name: "ast_search",
  description: "Find code by its shape. $X is one node (the same if repeated), $$$XS any number: f($X, $$$XS).",
  promptSnippet: "Find code by pattern",
  parameters: Type.Object({
    pattern: Type.String(),
    lang: Type.String(),
    path: Type.Optional(Type.String()),
    ...pageParameters,
    ...settingsParameters,
    ...budgetParameters,
  }),
  unlistedParameters: ["offset", "excludeDirs", "maxFileSize", "maxDepth", "maxTokens"],
  singleFile: true,
  commands: [
    {
      name: "ast",
      summary: "Find code that matches a pattern",
      positionals: ["pattern", "path"],
      examples: ["ast 'errors.New($MESSAGE)' --lang go", "ast '$A && $A.$B' src --lang ts"],
    },
  ],

  async run(args, context) {
    const { lang, offset = 0, limit = MAX_RESULTS, maxTokens = defaultMaxTokens } = args;
    const selection = await selectSources(context, args.path || undefined, { ...args, language: lang || "?" });
    const { target, only, sources, skipped } = selection;
    const { workspace, display } = target;
    const { maxFileSize } = workspace.settings({ maxFileSize: args.maxFileSize });
    const notes = new Set(sources.length === 0 ? [`No ${only!.name} file was found.`] : []);
    let reports: FileReport<CodeHit>[] = [];
    for (const { grammar, host, paths, compiled } of patternsFor(args.pattern, selection)) {
      if (!compiled) {
        notes.add(`Not run on ${counted(paths.length, `${grammar} file`)}, in which the pattern does not parse.`);
        continue;
      }
      const search = { root: workspace.root, paths, wanted: offset + limit, cancel: context.cancel };
      const found = await searchFiles<CodeHit, CodePattern>(
        addon().searchCode,
        { ...compiled, host, maxFileSize },
        search,
      );
      reports = [...reports, ...found.reports].sort((a, b) => (a.path < b.path ? -1 : 1));
      for (const note of [...compiled.notes, ...notesOnUnreached(found.unreached)]) notes.add(note);
    }

    const refused = refusedIn(reports, REASONS);
    if (target.isFile && refused[0]) throw new UserError(`Skipped ${display(target.scope)}: ${refused[0].reason}.`);
    const broken = reports.flatMap(({ path, errorLine }) => (errorLine ? `${display(path)}:${errorLine}` : []));
    if (broken.length > 0) notes.add(`Syntax errors may hide matches in: ${firstFew(broken)}`);
    return {
      results: rowsOf(context, target, pageByFile(reports, offset, limit), maxTokens),
      total: totalOf(reports),
      notes: [...notes, ...notesOnSkipped([...refused, ...skipped], display)],
    };
  },

  render: (list, view) =>
    listLayout(list, view, (rows) => rows.flatMap((row, i) => showRow(row, rows[i - 1])).join("\n") || "No matches."),
});
