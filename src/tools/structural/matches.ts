// Runs a query or a capture group over a selection of files.
import * as Type from "typebox";
import { coverageOf } from "../../analysis/coverage.ts";
import { oneLine, shorten } from "../../analysis/describe.ts";
import { docSummary } from "../../analysis/docs.ts";
import { UserError } from "../../errors.ts";
import { type Language, grammarOf, languageNamed } from "../../languages/catalog.ts";
import { Planner } from "../../languages/queries.ts";
import { addon } from "../../native/addon.ts";
import type { Slab } from "../../native/slab.ts";
import { type CaptureRow, MAX_TEXT_BYTES, groupRows, queryRows } from "../../search/captures.ts";
import { groupQuery, groupsOf, requireGroup } from "../../search/groups.ts";
import { explainFailure } from "../../search/query-errors.ts";
import type { ToolContext } from "../framework/context.ts";
import { type List, type Page, listLayout, pageOf } from "../framework/list.ts";
import { listSchema } from "../framework/parameters.ts";
import type { View } from "../framework/tool.ts";
import { counted, firstFew, notesOnCoverage } from "./notes.ts";
import { type Selection, type Source, parseSources, pathsOf } from "./sources.ts";

export const matchesSchema = listSchema(
  Type.Object({
    file: Type.String(),
    line: Type.Integer(),
    column: Type.Integer(),
    endLine: Type.Integer(),
    name: Type.Optional(Type.String()),
    kind: Type.String(),
    text: Type.String(),
  }),
);

function possibleLanguages({ language, dialect }: Source): Language[] {
  const { ambiguous } = language;
  return ambiguous?.extension === dialect ? [language, languageNamed(ambiguous.language)!] : [language];
}

export const languagesOf = ({ only, sources }: Selection): Language[] =>
  only ? [only] : [...new Set(sources.flatMap(possibleLanguages))];

export function notesOnCutCaptures(paths: readonly string[], slabOf: (path: string) => Slab, { target }: Selection) {
  const cut = paths.filter((path) => slabOf(path).capturesCut).map(target.display);
  return cut.length > 0 ? [`Too many matches, so some are missing in: ${firstFew(cut)}`] : [];
}

function listOf(selection: Selection, slabs: ReadonlyMap<string, Slab>, rowsOf: typeof queryRows, page: Page) {
  const { display } = selection.target;
  const slabOf = (path: string) => slabs.get(path)!;
  const coverage = coverageOf(pathsOf(selection, slabOf), slabOf);
  const rows = coverage.parsed.flatMap((path) => rowsOf(display(path), slabOf(path)));
  const list = pageOf(rows, page, [
    ...selection.notes,
    ...notesOnCutCaptures(coverage.parsed, slabOf, selection),
    ...notesOnCoverage(coverage, selection.skipped, display),
  ]);
  const long = list.results.filter(({ textCut }) => textCut).length;
  if (long > 0) list.notes.push(`The text of ${counted(long, "result")} is cut after ${MAX_TEXT_BYTES} bytes.`);
  return list;
}

export async function runGroup(context: ToolContext, selection: Selection, word: string, page: Page) {
  const group = requireGroup(word, languagesOf(selection));
  const has = (language: Language) => groupsOf(language).includes(group);
  const sources = selection.sources.filter((source) => possibleLanguages(source).some(has));
  const lacking = languagesOf(selection).filter((language) => !has(language));
  const notes = lacking.length > 0 ? [`No group "${group}" in: ${lacking.map(({ name }) => name).join(", ")}.`] : [];
  const narrowed = { ...selection, sources, notes: [...selection.notes, ...notes] };
  const planner = new Planner({ facts: true, queries: (language, grammar) => [groupQuery(language, grammar, group)] });
  return listOf(narrowed, await parseSources(context, narrowed, planner), groupRows, page);
}

/** For each grammar that rejects the query, why; the one that got furthest comes first. */
function failuresOf(query: string, sources: readonly Source[], slabs: ReadonlyMap<string, Slab>, planner: Planner) {
  const failures = new Map<string, { files: number; offset: number; message: string; excerpt: string }>();
  for (const { path, dialect } of sources) {
    const language = languageNamed(slabs.get(path)!.language)!;
    const grammar = grammarOf(language, dialect);
    if (!failures.has(grammar)) {
      const failure = addon().planFailure(planner.planFor(language, dialect))!;
      failures.set(grammar, { files: 0, offset: failure.offset, ...explainFailure(query, failure, grammar) });
    }
    failures.get(grammar)!.files++;
  }
  return [...failures].sort(([, a], [, b]) => b.offset - a.offset || b.files - a.files);
}

const STRING_OR_COMMENT = /"(?:[^"\\]|\\.)*"|;.*/g;

export async function runQuery(context: ToolContext, selection: Selection, query: string, page: Page) {
  const planner = new Planner({ facts: false, queries: () => [query] });
  const slabs = await parseSources(context, selection, planner);
  const paths = new Set(pathsOf(selection, (path) => slabs.get(path)));
  const isRejected = ({ path }: Source) => slabs.get(path)!.status === "badQuery";
  const sources = selection.sources.filter(({ path }) => paths.has(path));
  const failures = failuresOf(query, sources.filter(isRejected), slabs, planner);
  const first = failures[0]?.[1];
  if (first && !sources.some(({ path }) => slabs.get(path)!.status === "parsed")) {
    throw new UserError(`Bad query at ${first.message}\n${first.excerpt}`);
  }
  if (!/@[^_]/.test(query.replace(STRING_OR_COMMENT, ""))) {
    throw new UserError("The query captures nothing. Put @name after each node to list, as in (identifier) @name.");
  }
  const notes = failures.map(
    ([grammar, { files, message }]) => `Not run on ${counted(files, `${grammar} file`)}. Query ${message}`,
  );
  const rest = sources.filter((source) => !isRejected(source));
  return listOf({ ...selection, sources: rest, notes: [...selection.notes, ...notes] }, slabs, queryRows, page);
}

const SHOWN_LENGTH = 160;

export const linesOf = ({ line, endLine }: { line: number; endLine: number }) =>
  endLine > line ? `${line}-${endLine}` : `${line}`;

export const docHint = (doc = "") => (docSummary(doc) ? ` — ${shorten(docSummary(doc), 100)}` : "");

/** A named item is known by its first line; of anything else, the start is shown on one line. */
export function showCapture(row: CaptureRow): string {
  const { name, text, match } = row;
  const start = shorten(oneLine(text.slice(0, 4 * SHOWN_LENGTH)), SHOWN_LENGTH);
  if (match !== undefined) return `${linesOf(row)} @${name} ${start}`;
  if (!name) return `${linesOf(row)} ${start}`;
  const head = shorten(text.split("\n", 1)[0]!.trim(), SHOWN_LENGTH);
  const label = head.includes(name) ? "" : `${shorten(oneLine(name), SHOWN_LENGTH)}: `;
  return `${linesOf(row)} ${label}${head}${docHint(row.doc)}`;
}

/** Each file's name once, above its rows. */
export function underFiles<Row extends { file: string }>(rows: readonly Row[], show: (row: Row) => string): string {
  return rows
    .map((row, index) => (row.file === rows[index - 1]?.file ? "" : `${row.file}\n`) + ` ${show(row)}`)
    .join("\n");
}

export const renderMatches = (list: List<CaptureRow>, view: View<Page>) =>
  listLayout(list, view, (rows) => underFiles(rows, showCapture) || "No matches.");
