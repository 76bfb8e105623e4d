// grep's rows: each hit with its anchor, its symbol and the lines around it, and how they are laid out.
import { join } from "node:path";
import { throwIfCancelled } from "../../cancel.ts";
import type { AnchoredFile } from "../../edit/anchors.ts";
import { languageOfFile } from "../../languages/shebang.ts";
import type { Target, ToolContext } from "../framework/context.ts";
import { type Layout, largestFitting, withRemarks } from "../framework/layout.ts";
import { type List, type Page, listLayout } from "../framework/list.ts";
import type { View } from "../framework/tool.ts";
import type { Enclosing } from "./enclosing.ts";
import { type AnchoredLine, anchoredLine, spellLine, spellPath } from "./hits.ts";

/** Far more than any budget shows. Further hits are listed bare. */
const MAX_ANCHORED_LINES = 10_000;
const LONGEST_WHOLE_SYMBOL = 300;
const AROUND_IN_LONG_SYMBOL = 20;

export type TextHit = Omit<AnchoredLine, "anchor">;

export interface GrepRow extends AnchoredLine {
  file: string;
  symbol?: Enclosing;
  /** No line is in two rows. */
  before?: AnchoredLine[];
  after?: AnchoredLine[];
}

export interface Surround {
  /** Lines on each side of a hit. */
  context: number;
  /** The same for a hit in a symbol, of which no more than the symbol is shown. */
  inSymbol: number | undefined;
}

function rangeAround(line: number, symbol: Enclosing | undefined, surround: Surround, notes: Set<string>) {
  let { inSymbol } = surround;
  if (!symbol || inSymbol === undefined) return { first: line - surround.context, last: line + surround.context };
  if (inSymbol === Infinity && symbol.endLine - symbol.line >= LONGEST_WHOLE_SYMBOL) {
    inSymbol = AROUND_IN_LONG_SYMBOL;
    notes.add(`Of a symbol over ${LONGEST_WHOLE_SYMBOL} lines, ${inSymbol} on each side of a hit are shown.`);
  }
  return { first: Math.max(symbol.line, line - inSymbol), last: Math.min(symbol.endLine, line + inSymbol) };
}

/** Anchors one file's rows and adds the lines around them, up to about `room` lines. Gives how many there are. */
function anchorRows(rows: GrepRow[], source: AnchoredFile, surround: Surround, room: number, notes: Set<string>) {
  const ranges = rows.map(({ line, symbol }) => rangeAround(line, symbol, surround, notes));
  // The range of a hit may start before an earlier hit in a nested symbol, or end after a later one.
  for (let i = ranges.length - 2; i >= 0; i--) ranges[i]!.first = Math.min(ranges[i]!.first, ranges[i + 1]!.first);
  let [used, shown, reach] = [0, 0, 0];
  const lines = (first: number, last: number) => {
    const found: AnchoredLine[] = [];
    for (let line = first; line <= last && used < room && source.text.hasLine(line); line++, used++) {
      found.push(anchoredLine(source, line));
    }
    return found;
  };
  rows.forEach((row, index) => {
    const { line } = row;
    if (used++ >= room || !source.text.hasLine(line)) return;
    // Of a long line, the addon has the part with the match.
    Object.assign(row, row.textCut ? { anchor: source.anchor(line) } : anchoredLine(source, line));
    reach = Math.max(reach, ranges[index]!.last);
    const before = lines(Math.max(ranges[index]!.first, shown + 1), line - 1);
    const after = lines(line + 1, Math.min(reach, (rows[index + 1]?.line ?? Infinity) - 1));
    if (before.length > 0) row.before = before;
    if (after.length > 0) row.after = after;
    shown = line + after.length;
  });
  return used;
}

/** The paths of `page` are root-relative. */
export async function grepRows(
  context: ToolContext,
  { workspace, display }: Target,
  page: readonly { path: string; hits: TextHit[] }[],
  surround: Surround,
): Promise<GrepRow[]> {
  const { anchors, cancel, notes } = context;
  const sources = page.map(({ path }) => path).filter((path) => languageOfFile(join(workspace.root, path))?.family);
  const symbols =
    sources.length > 0
      ? await (await import("./enclosing.ts")).enclosingSymbols(workspace, sources, cancel)
      : undefined;
  let room = MAX_ANCHORED_LINES;
  return page.flatMap(({ path, hits }) => {
    throwIfCancelled(cancel);
    const file = display(path);
    const rows = hits.map((hit): GrepRow => {
      const symbol = symbols?.get(path)?.[hit.line];
      return { file, ...hit, anchor: String(hit.line), ...(symbol && { symbol }) };
    });
    if (room <= 0) return rows;
    const source = anchors.read(join(workspace.root, path));
    if (source) room -= anchorRows(rows, source, surround, room, notes);
    else notes.add(`Too large for anchors and context: ${spellPath(file)}`);
    if (room <= 0) notes.add(`Only the first ${MAX_ANCHORED_LINES} lines have anchors and context.`);
    return rows;
  });
}

function headingsOf({ file, symbol }: GrepRow, previous: GrepRow | undefined): string[] {
  const isNewFile = file !== previous?.file;
  const headings = isNewFile ? [spellPath(file)] : [];
  if (symbol === (isNewFile ? undefined : previous.symbol)) return headings;
  return [...headings, symbol ? `[${symbol.name} ${symbol.line}-${symbol.endLine}]` : "[top level]"];
}

/** It is cut between lines, since one hit with its context may be more than the budget. */
export function grepLayout(list: List<GrepRow>, view: View<Page>): Layout {
  const { results } = list;
  const mark = results.some(({ before, after }) => before ?? after) ? ">" : "";
  const lines: string[] = [];
  /** For each row, how many lines it takes to reach its hit. */
  const reached: number[] = [];
  results.forEach((row, index) => {
    const { before = [], after = [] } = row;
    const own = [...before.map(spellLine), mark + spellLine(row), ...after.map(spellLine)];
    own[0] = [...headingsOf(row, results[index - 1]), own[0]].join("\n");
    reached.push(lines.length + before.length + 1);
    for (const line of own) lines.push(line);
  });
  const byRow = listLayout(list, view, () => (list.total === 0 ? "No matches found" : ""));
  return {
    size: lines.length,
    describeCut: (count) => byRow.describeCut(largestFitting(reached.length, (rows) => reached[rows - 1]! <= count)),
    text(count, remarks) {
      const ending = count === lines.length ? [byRow.text(results.length, remarks)] : remarks;
      return withRemarks(lines.slice(0, count).join("\n"), ending);
    },
  };
}
