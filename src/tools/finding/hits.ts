// What grep and ast_search share: a page of hits, their lines with anchors, and notes on what was not searched.
import { refusalOf } from "../../analysis/coverage.ts";
import type { AnchoredFile } from "../../edit/anchors.ts";
import { type FileReport, SEARCH_SECONDS } from "../../native/search.ts";
import type { Skipped } from "../../workspace/workspace.ts";
import { counted } from "../structural/notes.ts";

export const LINE_WIDTH = 500;

export interface AnchoredLine {
  line: number;
  /** `LINE:HASH`, or the number alone where lines have no anchors. */
  anchor: string;
  text: string;
  textCut?: true;
}

export function anchoredLine(file: AnchoredFile, line: number): AnchoredLine {
  const [anchor, text] = [file.anchor(line), file.text.line(line)];
  if (text.length <= LINE_WIDTH) return { line, anchor, text };
  return { line, anchor, text: `${text.slice(0, LINE_WIDTH).replace(/[\ud800-\udbff]$/, "")}…`, textCut: true };
}

export const spellLine = ({ anchor, text }: AnchoredLine) => `${anchor}|${text}`;

/** A name with a line break would pass for two rows. */
export const spellPath = (path: string) => (/[\r\n]/.test(path) ? JSON.stringify(path) : path);

export const totalOf = (reports: readonly FileReport<unknown>[]) => reports.reduce((sum, { total }) => sum + total, 0);

/** The hits from `offset` on, at most `limit` of them, by file. */
export function pageByFile<Hit>(reports: readonly FileReport<Hit>[], offset: number, limit: number) {
  const page: { path: string; hits: Hit[] }[] = [];
  let before = 0;
  for (const { path, total, hits } of reports) {
    if (before >= offset + limit) break;
    const within = hits.slice(Math.max(0, offset - before), offset + limit - before);
    if (within.length > 0) page.push({ path, hits: within });
    before += total;
  }
  return page;
}

/** `reasons` replace the usual words for a status. */
export function refusedIn(reports: readonly FileReport<unknown>[], reasons: Record<string, string>): Skipped[] {
  return reports.flatMap((report) => {
    const reason = reasons[report.status] ?? refusalOf(report);
    return reason ? [{ file: report.path, reason }] : [];
  });
}

export const notesOnUnreached = (unreached: number) =>
  unreached > 0 ? [`Stopped after ${SEARCH_SECONDS} s with ${counted(unreached, "file")} not searched.`] : [];
