// An edit's diff, for the model and for Pi's renderer.
import { FILE_HEADERS_ONLY, formatPatch } from "diff";
import { shorten } from "../../analysis/describe.ts";
import type { AnchoredFile } from "../../edit/anchors.ts";
import type { Revision } from "../../edit/commit.ts";
import { type DiffLine, hunksOf, linesOfHunk } from "../../edit/hunks.ts";
import { clippedRow } from "./open.ts";

const WIDTH = 240;
/** The model has seen what it removes. */
const MAX_REMOVED_IN_A_ROW = 12;
const MAX_ROWS = 160;
/** Pi's thread draws and saves the details. */
const MAX_DRAWN_LINES = 400;
const MAX_PATCH_LENGTH = 200_000;

/** What Pi's edit tool gives its renderer. */
export interface EditDetails {
  diff: string;
  patch: string;
  firstChangedLine?: number;
}

export class Diff {
  readonly shown: string;
  readonly added: number;
  readonly removed: number;
  readonly #file: AnchoredFile;
  readonly #hunks: ReturnType<typeof hunksOf>;
  readonly #lines: DiffLine[][];

  constructor(revision: Revision, shown: string) {
    this.#file = revision.file;
    this.shown = shown;
    this.#hunks = hunksOf(revision);
    this.#lines = this.#hunks.map(linesOfHunk);
    const count = (wanted: string) => this.#lines.flat().filter(({ mark }) => mark === wanted).length;
    [this.added, this.removed] = [count("+"), count("-")];
  }

  /** Lines that remain as `LINE:HASH|text`, new ones with `+` before that, and removed ones as `-text`. */
  get rows(): string[] {
    const rows: string[] = [];
    for (const [index, lines] of this.#lines.entries()) {
      if (index > 0) rows.push("…");
      let [run, next] = [0, this.#hunks[index]!.newStart];
      for (const [at, { mark, line, text }] of lines.entries()) {
        if (rows.length >= MAX_ROWS) return [...rows, `The diff is cut here. For more, read with offset=${next}.`];
        run = mark === "-" ? run + 1 : 0;
        if (mark !== "-") {
          rows.push(mark.trim() + clippedRow(this.#file, line, WIDTH));
          next++;
        } else if (run <= MAX_REMOVED_IN_A_ROW) rows.push(`-${shorten(text, WIDTH)}`);
        else if (lines[at + 1]?.mark !== "-") rows.push(`-… and ${run - MAX_REMOVED_IN_A_ROW} more`);
      }
    }
    return rows;
  }

  get addedRows(): string[] {
    return this.#lines
      .flat()
      .flatMap(({ mark, line }) => (mark === "+" ? `+${clippedRow(this.#file, line, WIDTH)}` : []));
  }

  get details(): EditDetails {
    const width = String(this.#lines.at(-1)?.at(-1)?.line ?? 0).length;
    const gap = ` ${"".padStart(width)} ...`;
    const drawn = this.#lines.flatMap((lines, index) => [
      ...(index > 0 ? [gap] : []),
      ...lines.map(({ mark, line, text }) => `${mark}${String(line).padStart(width)} ${shorten(text, 4 * WIDTH)}`),
    ]);
    const names = { oldFileName: this.shown, newFileName: this.shown, oldHeader: undefined, newHeader: undefined };
    const patch = formatPatch({ ...names, hunks: structuredClone(this.#hunks) }, FILE_HEADERS_ONLY);
    const [first] = this.#hunks;
    return {
      diff: (drawn.length > MAX_DRAWN_LINES ? [...drawn.slice(0, MAX_DRAWN_LINES), gap] : drawn).join("\n"),
      // A part of a patch would apply, and so pass for the whole.
      patch: patch.length <= MAX_PATCH_LENGTH ? patch : "",
      firstChangedLine: first && first.newStart + this.#lines[0]!.findIndex(({ mark }) => mark !== " "),
    };
  }
}

/** For a change of several files. */
export function joinedDetails(diffs: readonly Diff[]): EditDetails {
  const all = diffs.map((diff) => diff.details);
  const drawn = all.flatMap(({ diff }, index) => [diffs[index]!.shown, ...diff.split("\n")]);
  const patch = all.map((each) => each.patch).join("");
  return {
    diff: (drawn.length > MAX_DRAWN_LINES ? [...drawn.slice(0, MAX_DRAWN_LINES), " ..."] : drawn).join("\n"),
    patch: patch.length <= MAX_PATCH_LENGTH && all.every((each) => each.patch) ? patch : "",
  };
}

/** The lines with their neighbours, as rows, and "…" between the stretches. */
export function rowsAround(file: AnchoredFile, lines: Iterable<number>, context: number): string[] {
  const { lineCount } = file.text;
  const wanted = new Set<number>();
  for (const line of lines) {
    const middle = Math.min(line, lineCount);
    for (let each = middle - context; each <= middle + context; each++)
      if (each >= 1 && each <= lineCount) wanted.add(each);
  }
  const sorted = [...wanted].sort((a, b) => a - b);
  const rows = sorted
    .slice(0, MAX_ROWS)
    .flatMap((line, at) => [...(at > 0 && !wanted.has(line - 1) ? ["…"] : []), clippedRow(file, line, WIDTH)]);
  return sorted.length > MAX_ROWS ? [...rows, `For more, read with offset=${sorted[MAX_ROWS]! - 1}.`] : rows;
}
