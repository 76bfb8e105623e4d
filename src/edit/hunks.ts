// The diff of a revision. Only the surroundings of its splices are compared, so its cost follows the edit's size.
import { type StructuredPatchHunk, structuredPatch } from "diff";
import type { Revision } from "./commit.ts";
import { type LineRange, linesIn } from "./new-lines.ts";
import type { TextFile } from "./text-file.ts";

const CONTEXT = 2;
/** Past this, a stretch counts as rewritten: the search for a shorter diff takes quadratic time. */
const MAX_EDIT_LENGTH = 600;

/** Pairs of stretches, before and after, that hold all changes with their context. */
function windowsOf({ before, after, map }: Revision): [LineRange, LineRange][] {
  const windows: [LineRange, LineRange][] = [];
  const [oldCount, newCount] = [before.lineCount, after.lineCount];
  let [oldKept, newKept] = [0, 0];
  for (let line = 1; line <= oldCount + 1; line++) {
    const moved = line > oldCount ? newCount + 1 : map[line]!;
    if (moved === 0 || (line <= oldCount && before.isEnded(line) !== after.isEnded(moved))) continue;
    if (line > oldKept + 1 || moved > newKept + 1) {
      const back = Math.min(CONTEXT, oldKept, newKept);
      const open = windows.at(-1);
      if (!open || open[0].last < oldKept - back) {
        windows.push([oldKept, newKept].map((kept) => ({ first: kept + 1 - back, last: 0 })) as [LineRange, LineRange]);
      }
      const [old, now] = windows.at(-1)!;
      old.last = Math.min(oldCount, line + CONTEXT - 1);
      now.last = Math.min(newCount, moved + CONTEXT - 1);
    }
    [oldKept, newKept] = [line, moved];
  }
  return windows;
}

const textOf = (file: TextFile, range: LineRange) =>
  linesIn(range)
    .map((line) => file.line(line) + (file.isEnded(line) ? "\n" : ""))
    .join("");

/** With `\n` for every line ending, as in the patches of Pi's own edit. */
export function hunksOf(revision: Revision): StructuredPatchHunk[] {
  const compare = (a: string, b: string) =>
    structuredPatch("", "", a, b, "", "", { context: CONTEXT, maxEditLength: MAX_EDIT_LENGTH })?.hunks;
  const marked = (mark: string, text: string) => [
    ...(text.match(/[^\n]*\n|[^\n]+/g) ?? []).map((line) => mark + line.replace(/\n$/, "")),
    ...(/[^\n]$/.test(text) ? ["\\ No newline at end of file"] : []),
  ];
  return windowsOf(revision).flatMap(([old, now]) => {
    const [oldText, newText] = [textOf(revision.before, old), textOf(revision.after, now)];
    const [oldLines, newLines] = [old.last - old.first + 1, now.last - now.first + 1];
    const hunks = compare(oldText, newText) ?? [
      { oldStart: 1, oldLines, newStart: 1, newLines, lines: [...marked("-", oldText), ...marked("+", newText)] },
    ];
    return hunks.map((hunk) => ({
      ...hunk,
      oldStart: hunk.oldStart + old.first - 1,
      newStart: hunk.newStart + now.first - 1,
    }));
  });
}

export interface DiffLine {
  mark: "+" | "-" | " ";
  /** For a removed line its old number, else its new one. */
  line: number;
  text: string;
}

export function linesOfHunk({ oldStart, newStart, lines }: StructuredPatchHunk): DiffLine[] {
  let [old, now] = [oldStart, newStart];
  return lines.flatMap((each) => {
    const mark = each[0] as DiffLine["mark"] | "\\";
    if (mark === "\\") return [];
    if (mark === " ") old++;
    if (mark === "-") return { mark, line: old++, text: each.slice(1) };
    return { mark, line: now++, text: each.slice(1) };
  });
}
