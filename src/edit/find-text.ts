// Finds a `replace` edit's old text among a file's bytes. Strings of bytes hold one byte in each character.
import { decode, encode, unencodable } from "./encodings.ts";
import type { Splice, TextFile } from "./text-file.ts";

/** Bytes with some spellings made alike, and the way back. */
class Folded {
  readonly bytes: string;
  /** For each piece that was rewritten: its range here, and how far the original is ahead after it. */
  readonly #pieces: { start: number; end: number; ahead: number }[] = [];

  constructor(original: string, pattern: RegExp, fold: (piece: string) => string) {
    let ahead = 0;
    this.bytes = original.replace(pattern, (piece: string, offset: number) => {
      const folded = fold(piece);
      if (folded === piece) return piece;
      const start = offset - ahead;
      ahead += piece.length - folded.length;
      this.#pieces.push({ start, end: start + folded.length, ahead });
      return folded;
    });
  }

  /** NaN inside a rewritten piece. */
  originalOf(offset: number): number {
    let [low, high] = [0, this.#pieces.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.#pieces[middle]!.start < offset) low = middle + 1;
      else high = middle;
    }
    const before = this.#pieces[low - 1];
    return before && offset < before.end ? NaN : offset + (before?.ahead ?? 0);
  }
}

const plainPunctuation = (text: string) =>
  text
    .normalize("NFKD")
    .replace(/[\u2018-\u201b]/g, "'")
    .replace(/[\u201c-\u201f]/g, '"')
    .replace(/[\u2010-\u2015\u2212]/g, "-");

export interface TextMatch {
  /** All that the old text matched. */
  start: number;
  end: number;
  /** Only the part that the new text changes, with `\n` for its line endings. */
  splice: Splice;
}

/** The lengths of what two texts share at their start and, after that, at their end. No character is split. */
function sharedEnds(a: string, b: string): [number, number] {
  const isLowSurrogate = (at: number) => (a.charCodeAt(at) & 0xfc00) === 0xdc00;
  const most = Math.min(a.length, b.length);
  let [lead, tail] = [0, 0];
  while (lead < most && a[lead] === b[lead]) lead++;
  if (lead > 0 && isLowSurrogate(lead)) lead--;
  while (tail < most - lead && a[a.length - 1 - tail] === b[b.length - 1 - tail]) tail++;
  if (tail > 0 && isLowSurrogate(a.length - tail)) tail--;
  return [lead, tail];
}

/** Line endings never matter. If `isLoose`, nor do trailing spaces and typographic quotes, dashes and spaces, as in Pi. */
export class TextFinder {
  readonly #file: TextFile;
  readonly #isLoose: boolean;
  readonly #content: Folded;

  constructor(file: TextFile, isLoose: boolean) {
    this.#file = file;
    this.#isLoose = isLoose;
    this.#content = this.#fold(file.data);
  }

  #fold(bytes: Buffer): Folded {
    const encoding = this.#file.dataEncoding;
    const ending = this.#file.endingNear(1) === "\r" ? "[\r\n]" : "\r?\n";
    const character = encoding === "legacy" ? "[\x80-\xff]" : "[\xc2-\xf4][\x80-\xbf]{1,3}";
    const pattern = this.#isLoose ? `(?:(?<![ \t])[ \t]+)?${ending}|${character}` : ending;
    return new Folded(bytes.toString("latin1"), new RegExp(pattern, "g"), (piece) => {
      if (piece < "\x80") return "\n";
      return Buffer.from(plainPunctuation(decode(Buffer.from(piece, "latin1"), encoding))).toString("latin1");
    });
  }

  #bytesOf = (text: string) => this.#fold(encode(text, this.#file.dataEncoding)).bytes;

  /** The first `limit` matches. With `mayOverlap`, "aa" is found twice in "aaa". */
  find(oldText: string, newText: string, limit: number, mayOverlap: boolean): TextMatch[] {
    if (unencodable(oldText, this.#file.dataEncoding)) return [];
    const needle = this.#bytesOf(oldText);
    // What the two texts share stays as the file has it, whatever the folding hid there.
    let [lead, tail] = sharedEnds(oldText, newText);
    const leadOf = () => this.#bytesOf(oldText.slice(0, lead));
    if (!needle.startsWith(leadOf())) lead = oldText.slice(0, lead).trimEnd().length;
    const tailOf = () => this.#bytesOf(oldText.slice(oldText.length - tail));
    if (!needle.endsWith(tailOf()) || leadOf().length + tailOf().length > needle.length) tail = 0;
    const [leadBytes, tailBytes] = [leadOf().length, tailOf().length];
    const text = newText.slice(lead, newText.length - tail);

    const content = this.#content;
    const matches: TextMatch[] = [];
    for (let at = content.bytes.indexOf(needle); at >= 0 && matches.length < limit;) {
      const places = [at, at + leadBytes, at + needle.length - tailBytes, at + needle.length];
      const [start, from, to, end] = places.map((each) => content.originalOf(each)) as [number, number, number, number];
      if (!Number.isNaN(start + from + to + end)) matches.push({ start, end, splice: { start: from, end: to, text } });
      at = content.bytes.indexOf(needle, at + (mayOverlap ? 1 : needle.length));
    }
    return matches;
  }
}
