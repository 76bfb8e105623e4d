// Checks a call's edits against one file and turns them into splices. It writes nothing.
import { isUtf8 } from "node:buffer";
import { UserError } from "../errors.ts";
import type { AnchoredFile } from "./anchors.ts";
import type { Edit } from "./edits.ts";
import { unencodable } from "./encodings.ts";
import { TextFinder } from "./find-text.ts";
import { type LineRange, indented, linesIn, marginAt, replacingLines, splitLines } from "./new-lines.ts";
import { withoutPastedPrefixes } from "./pasted-prefixes.ts";
import { MAX_ANCHORED_BYTES, anchorFrom, lineOfAnchor } from "./snapshot.ts";
import type { Splice, TextFile } from "./text-file.ts";

export type FileEdit = Exclude<Edit, { kind: "rename_symbol" }>;

/** A whole row may be given for its anchor. */
const ANCHOR = /^\s*\+?(\d{1,9}):([0-9a-f]{3})\s*(?:$|\|)/i;
const START_OF_FILE = /^0(?::0*)?$/;
const MATCHES_SHOWN = 5;
/** A refused range up to this long is shown whole. */
const SHORT_RANGE = 40;

/** One edit cannot be made. `lines` are those that its author needs to see. */
class Refusal extends UserError {
  readonly lines: number[];

  constructor(message: string, lines: number[] = []) {
    super(message);
    this.lines = lines;
  }
}

interface Step {
  index: number;
  /** The bytes that the edit lays claim to, which its splice may change only a part of. */
  start: number;
  end: number;
  splice: Splice;
  /** For an insertion of lines, the ending that must come first if the text before it has none. */
  lineBreak?: string;
}

/** New text that starts or ends with a copy of the line beside it. */
export interface Echo {
  index: number;
  text: string;
  /** With the same indentation too. */
  isExact: boolean;
}

export class Plan {
  /** Why the edits are refused. Empty if they can be made. */
  readonly faults: string[] = [];
  /** The lines that a refusal shows. */
  readonly linesAtFault = new Set<number>();
  readonly notes = new Set<string>();
  readonly echoes: Echo[] = [];
  /** In order and apart. */
  readonly splices: Splice[] = [];
  /** The lines that the edits replace, also those that they write again as they were. */
  readonly claimed: LineRange[] = [];
  readonly #file: AnchoredFile;
  readonly #text: TextFile;
  readonly #linesOfSymbol: (symbol: string, newBody: string) => LineRange;
  readonly #steps: Step[] = [];
  readonly #moves = new Set<string>();
  #exact: TextFinder | undefined;
  #loose: TextFinder | undefined;
  #index = 0;

  constructor(
    file: AnchoredFile,
    edits: readonly FileEdit[],
    linesOfSymbol: (symbol: string, newBody: string) => LineRange,
  ) {
    this.#file = file;
    this.#text = file.text;
    this.#linesOfSymbol = linesOfSymbol;
    for (const [index, edit] of edits.entries()) {
      try {
        this.#index = index;
        this.#add(edit);
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        this.faults.push(`edits[${index}]: ${error.message}`);
        if (error instanceof Refusal) for (const line of error.lines) this.linesAtFault.add(line);
      }
    }
    this.#arrange();
    const moves = [...this.#moves];
    if (moves.length > 0) {
      const rest = moves.length > MATCHES_SHOWN ? ` and ${moves.length - MATCHES_SHOWN} more` : "";
      this.notes.add(`Followed lines that had moved: ${moves.slice(0, MATCHES_SHOWN).join(", ")}${rest}.`);
    }
  }

  #add(edit: FileEdit): void {
    switch (edit.kind) {
      case "set_line": {
        const line = this.#lineOf(edit.anchor);
        return this.#replaceLines({ first: line, last: line }, this.#newLines(edit.new_text));
      }
      case "replace_lines":
        return this.#replaceLines(this.#rangeOf(edit.start_anchor, edit.end_anchor), this.#newLines(edit.new_text));
      case "insert_after":
        return this.#insert(START_OF_FILE.test(edit.anchor) ? 0 : this.#lineOf(edit.anchor), edit.new_text || "\n");
      case "replace":
        return this.#replaceText(edit.old_text, edit.new_text, edit.all ?? false);
      case "replace_symbol":
        return this.#replaceSymbol(edit.symbol, edit.new_body);
    }
  }

  #lineOf(written: string): number {
    const [, number, hash] = ANCHOR.exec(written) ?? [];
    const { snapshot, isAnchored } = this.#file;
    if (!isAnchored) throw new Refusal(`files over ${MAX_ANCHORED_BYTES >> 20} MB have no anchors. Use replace.`);
    if (!number || !hash) {
      const meant = parseInt(written);
      throw new Refusal(
        `${JSON.stringify(written.slice(0, 40))} is not an anchor (LINE:HASH).`,
        meant > 0 ? [meant] : [],
      );
    }
    const anchor = anchorFrom(number, hash);
    const line = snapshot.lineOf(anchor);
    if (line === undefined) throw new Refusal(`${number}:${hash} is no anchor shown for this file.`, [Number(number)]);
    if (line === 0) {
      const message = `${number}:${hash} is stale: its line has changed, is gone, or cannot be told from an equal one.`;
      throw new Refusal(message, [snapshot.whereaboutsOf(anchor)]);
    }
    if (line !== lineOfAnchor(anchor)) this.#moves.add(`${number} to ${line}`);
    return line;
  }

  #rangeOf(startAnchor: string, endAnchor: string): LineRange {
    const refusals: Refusal[] = [];
    const [first = 0, last = 0] = [startAnchor, endAnchor].map((anchor) => {
      try {
        return this.#lineOf(anchor);
      } catch (error) {
        refusals.push(error as Refusal);
        return (error as Refusal).lines[0];
      }
    });
    const unseen = this.#file.unseenWithin(first, last);
    const shown = [first, last, ...(last - first < SHORT_RANGE ? linesIn({ first, last }) : unseen)];
    if (refusals.length > 0) throw new Refusal([...new Set(refusals.map(({ message }) => message))].join(" "), shown);
    if (first > last) throw new Refusal(`start_anchor (line ${first}) is after end_anchor (line ${last}).`, shown);
    if (unseen.length > 0) throw new Refusal("lines within the range have changed since you saw them.", shown);
    return { first, last };
  }

  #cleaned(given: string): string {
    const text = given.replaceAll("\r\n", "\n");
    const cleaned = withoutPastedPrefixes(text, this.#file.snapshot);
    if (cleaned !== text) this.notes.add("Left out the LINE:HASH| prefixes that the new text had.");
    // A pasted blank row is a blank line, not a deletion.
    return cleaned !== text && !text.endsWith("\n") && /(?:^|\n)$/.test(cleaned) ? `${cleaned}\n` : cleaned;
  }

  #newLines = (given: string) => splitLines(this.#cleaned(given));

  #push(step: Omit<Step, "index">): void {
    const { start, end, text } = step.splice;
    const character = unencodable(text, this.#text.encoding);
    if (character) throw new Refusal(`the file is not UTF-8, and its encoding has no "${character}". Write an escape.`);
    const isLossy = this.#text.encoding === "utf-8" && !isUtf8(this.#text.data.subarray(start, end));
    if (isLossy && text.includes("\ufffd")) {
      throw new Refusal('the "\ufffd" there stands for bytes that are not UTF-8. Use replace on the text beside it.');
    }
    this.#steps.push({ ...step, index: this.#index });
  }

  #noteEcho(text: string | undefined, neighbour: number, replaced?: number): void {
    const repeats = (line?: number) =>
      line && this.#text.hasLine(line) && this.#text.line(line).trim() === text?.trim();
    if (!text?.trim() || !repeats(neighbour) || repeats(replaced)) return;
    this.echoes.push({ index: this.#index, text: text.trim(), isExact: this.#text.line(neighbour) === text });
  }

  #replaceLines(range: LineRange, lines: string[]): void {
    const splice = replacingLines(this.#text, range, lines);
    this.#push({ start: splice.start, end: splice.end, splice });
    this.#noteEcho(lines[0], range.first - 1, range.first);
    this.#noteEcho(lines.at(-1), range.last + 1, range.last);
  }

  #insert(after: number, given: string): void {
    const lines = this.#newLines(given);
    const lineBreak = this.#text.endingNear(Math.max(after, 1));
    const at = this.#text.startOf(after + 1);
    const isOpenEnded = after > 0 && this.#text.endingOf(after) !== lineBreak && lines.at(-1) !== "";
    const text = lines.join(lineBreak) + (isOpenEnded ? "" : lineBreak);
    this.#push({ start: at, end: at, splice: { start: at, end: at, text }, lineBreak });
    this.#noteEcho(lines[0], after);
  }

  #replaceSymbol(symbol: string, body: string): void {
    const given = this.#newLines(body);
    const range = this.#linesOfSymbol(symbol, given.join("\n"));
    const { first, last } = range;
    // A single line has no inside; it has changed if it is parted from both of its neighbours.
    const unseen = first < last ? this.#file.unseenWithin(first, last) : this.#file.unseenWithin(first - 1, first + 1);
    const neighbours = [first - 1, first + 1].filter((line) => this.#text.hasLine(line)).length;
    if (unseen.length >= (first < last ? 1 : Math.max(1, neighbours))) {
      const shown = last - first < SHORT_RANGE ? linesIn(range) : unseen;
      throw new Refusal(`${symbol} has changed since you saw this file.`, shown);
    }
    const lines = indented(given, marginAt(this.#text, first));
    if (lines.some((line, at) => line !== given[at])) this.notes.add(`Indented the new ${symbol} as the old one was.`);
    this.#replaceLines(range, lines);
  }

  #replaceText(givenOld: string, givenNew: string, all: boolean): void {
    if (givenOld === "") throw new Refusal("the old text is empty.");
    const text = this.#text;
    const literal = givenOld.replaceAll("\r\n", "\n");
    const unpasted = (each: string) => withoutPastedPrefixes(each.replaceAll("\r\n", "\n"), this.#file.snapshot);
    const newText = unpasted(givenNew);
    const find = (finder: TextFinder) => {
      const within = (oldText: string) => finder.find(oldText, newText, all ? Infinity : MATCHES_SHOWN + 1, !all);
      const found = within(literal);
      return found.length > 0 || [literal, ""].includes(unpasted(literal)) ? found : within(unpasted(literal));
    };
    let matches = find((this.#exact ??= new TextFinder(text, false)));
    if (matches.length === 0 && (matches = find((this.#loose ??= new TextFinder(text, true)))).length > 0) {
      this.notes.add("The old text matched only but for trailing spaces or typographic characters.");
    }
    if (matches.length === 0) throw new Refusal("the old text is not in the file.", this.#linesLike(unpasted(literal)));
    if (matches.length > 1 && !all) {
      const count = matches.length > MATCHES_SHOWN ? `more than ${MATCHES_SHOWN}` : matches.length;
      const lines = matches.slice(0, MATCHES_SHOWN).map(({ start }) => text.lineAt(start));
      throw new Refusal(`the old text occurs ${count} times. Use an anchor or more text, or all: true.`, lines);
    }
    this.#cleaned(givenNew);
    for (const { start, end, splice } of matches) {
      const ending = text.endingNear(text.lineAt(splice.start));
      this.#push({ start, end, splice: { ...splice, text: splice.text.replaceAll("\n", ending) } });
    }
  }

  /** Where the longest line of a text that was not found does occur. */
  #linesLike(oldText: string): number[] {
    const lines = oldText.split("\n").map((line) => line.trim());
    for (const line of lines.sort((a, b) => b.length - a.length).slice(0, MATCHES_SHOWN)) {
      const found = line.length > 3 ? this.#exact!.find(line, line, 2, false) : [];
      if (found.length > 0) return found.map(({ start }) => this.#text.lineAt(start));
    }
    return [];
  }

  /** Puts the steps in order. Insertions at one place keep the order of their edits. */
  #arrange(): void {
    const text = this.#text;
    const startsLine = (offset: number) => {
      const line = text.lineAt(offset);
      return (
        offset === text.startOf(line) || (offset === text.data.length && text.endingOf(line) === text.endingNear(line))
      );
    };
    const overlaps = new Set<string>();
    let furthest: Step | undefined;
    let written = { end: -1, endsLine: true };
    for (const step of this.#steps.sort((a, b) => a.start - b.start || a.end - b.end || a.index - b.index)) {
      let { splice } = step;
      const followsLine = written.end === splice.start ? written.endsLine : startsLine(splice.start);
      const isJoined = step.lineBreak !== undefined && !followsLine;
      // Lines cannot go in after a line whose ending another edit removes.
      if (furthest && (step.start < furthest.end || (isJoined && splice.start < text.data.length))) {
        const [one, other] = [furthest.index, step.index].sort((a, b) => a - b);
        overlaps.add(`edits[${one}] and edits[${other}] overlap. Make them one edit.`);
      }
      if (isJoined) splice = { ...splice, text: step.lineBreak + splice.text };
      written = { end: splice.end, endsLine: splice.text === "" ? followsLine : /[\r\n]$/.test(splice.text) };
      if (!furthest || step.end >= furthest.end) furthest = step;
      this.splices.push(splice);
      if (step.end > step.start) this.claimed.push({ first: text.lineAt(step.start), last: text.lineAt(step.end - 1) });
    }
    this.faults.push(...overlaps);
  }
}
