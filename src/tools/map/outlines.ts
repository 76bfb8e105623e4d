// The outline view. It parses the files that it is asked about, and no others.
import { coverageOf } from "../../analysis/coverage.ts";
import { docOf } from "../../analysis/describe.ts";
import type { OutlineEntry } from "../../analysis/outline.ts";
import { visibilityOf } from "../../analysis/visibility.ts";
import { UsageError } from "../../errors.ts";
import { factsPlanner } from "../../languages/queries.ts";
import { Deadline } from "../../analysis/deadline.ts";
import { firstFew, notesOnCoverage } from "../structural/notes.ts";
import { parseSources, pathsOf, selectSources } from "../structural/sources.ts";
import { type OutlineRow, fileAlone, formatOutlineRow, outlineRows } from "./outline-text.ts";
import { type Answerer, underHeadings } from "./view.ts";

export interface SymbolRow extends OutlineRow {
  file: string;
}

/** Where the file does not tell, as for a script's globals, a symbol counts as public. */
const isPublic = ({ definition }: OutlineEntry) => !/private|internal/.test(visibilityOf(definition) ?? "");

/** Overloads and accessors share the doc of the one that has it, and nobody documents a namespace each time it opens. */
function isUndocumented({ definition }: OutlineEntry): boolean {
  if (definition.kind === "namespace") return false;
  const namesakes = definition.file.language === "java" ? [] : definition.scope.named(definition.name);
  return ![definition, ...namesakes].some((each) => each.hasDoc && docOf(each));
}

export const outline: Answerer<SymbolRow> = async ({ context, args, path, displayFor }) => {
  if (path === undefined) throw new UsageError("An outline needs paths: files, or folders for all the files in them.");
  const deadline = new Deadline(Date.now() + args.timeout! * 1000, context.cancel);
  const { language, excludeDirs, maxFileSize, depth, only = [] } = args;
  const selection = await selectSources(context, path, { language, excludeDirs, maxFileSize, maxDepth: depth });
  const { target } = selection;
  const display = displayFor(target);
  const slabs = await parseSources(context, selection, factsPlanner);
  const slabOf = (each: string) => slabs.get(each);
  const coverage = coverageOf(pathsOf(selection, slabOf), slabOf);
  const keeps = (entry: OutlineEntry, outer: readonly OutlineEntry[]) =>
    (!only.includes("public") || [entry, ...outer].every(isPublic)) &&
    (!only.includes("undocumented") || isUndocumented(entry));

  const [empty, markup]: [string[], string[]] = [[], []];
  const rows = coverage.parsed.flatMap((each, index) => {
    if (index > 0 && deadline.isUp()) return [];
    const { codebase, file } = fileAlone(target.workspace.root, each, slabs.get(each)!)!;
    const symbols = outlineRows(codebase, file, keeps);
    if (symbols.length === 0) (["html", "css"].includes(file.language) ? markup : empty).push(display(each));
    return symbols.map((row) => ({ file: display(each), ...row }));
  });
  const notes = notesOnCoverage(coverage, selection.skipped, display);
  if (empty.length > 0) notes.push(`No ${[...only, "symbols"].join(" ")} in ${firstFew(empty)}`);
  if (markup.length > 0) notes.push(`HTML and CSS have no outline (try tree_sitter_capture): ${firstFew(markup)}`);
  if (deadline.wasHit) notes.push("Time ran out, so the later files are missing. Raise timeout, or ask for less.");
  return { rows, notes };
};

/** A page that starts among a type's members names their owner. */
export function outlinesText(rows: readonly SymbolRow[]): string {
  const write = (row: SymbolRow) =>
    ` ${formatOutlineRow(row === rows[0] ? { ...row, name: row.qualifiedName ?? row.name } : row)}`;
  return underHeadings(rows, ({ file }) => file, write);
}
