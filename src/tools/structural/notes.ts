import type { Coverage } from "../../analysis/coverage.ts";
import type { Skipped } from "../../workspace/workspace.ts";
import { notesOnSkipped } from "../framework/list.ts";

const MOST_NAMED = 3;

export const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export function firstFew(items: readonly string[]): string {
  const rest = items.length - MOST_NAMED;
  return items.slice(0, MOST_NAMED).join(", ") + (rest > 0 ? ` and ${rest} more` : "");
}

/** What was parsed only in part, what the addon refused, and what the walk left out. */
export function notesOnCoverage(coverage: Coverage, skipped: readonly Skipped[], display: (file: string) => string) {
  const { parsed, partial, refused } = coverage;
  const notes = notesOnSkipped([...refused, ...skipped], display);
  if (partial.length > 0) {
    const places = firstFew(partial.map(({ file, line }) => `${display(file)}:${line}`));
    notes.unshift(`Syntax errors in ${counted(partial.length, "file")}, so results may be partial: ${places}`);
  }
  if (parsed.length + refused.length === 0) notes.unshift("No source file was found to parse.");
  return notes;
}
