// Reads what native/slab.cc writes.
import { FILE_STATUSES, type FileStatus } from "./vocabulary.ts";

// prettier-ignore
const Header = {
  byteLength: 0, status: 1, statusDetail: 2, language: 3, doc: 4, textLength: 5, capturesCut: 6, guest: 7,
};
const HEADER_WORDS = 8;

export const Section = {
  declaredNames: 0,
  mentionedNames: 1,
  errorOffsets: 2,
  lineStarts: 3,
  scopes: 4,
  symbols: 5,
  expressions: 6,
  lists: 7,
  annotations: 8,
  captures: 9,
  stringEnds: 10,
  stringBytes: 11,
} as const;

const CAPTURE_WORDS = 9;

export interface Capture {
  /** An index into the plan's queries. */
  query: number;
  /** Shared by the captures of one match of that query. */
  match: number;
  name: string;
  nodeType: string;
  /** Offsets count UTF-8 bytes of the decoded text, columns UTF-16 units from 1. */
  start: number;
  end: number;
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
  /** At most the first 4 KB. */
  text: string;
}

/** All that the addon found in one file: immutable, and valid wherever its bytes are copied. */
export class Slab {
  readonly words: Int32Array;
  #bytes: Buffer | undefined;

  constructor(buffer: ArrayBufferLike, byteOffset: number) {
    this.words = new Int32Array(buffer, byteOffset, new Int32Array(buffer, byteOffset, 1)[Header.byteLength]! / 4);
  }

  get byteLength(): number {
    return this.words.byteLength;
  }

  get bytes(): Buffer {
    return (this.#bytes ??= Buffer.from(this.words.buffer, this.words.byteOffset, this.words.byteLength));
  }

  get status(): FileStatus {
    return FILE_STATUSES[this.words[Header.status]!]!;
  }

  /** The system's reason for `unreadable` or `failed`, the size for `tooLarge`, the limit for `tooDeep`. */
  get statusDetail(): string {
    return this.string(this.words[Header.statusDetail]!);
  }

  get language(): string {
    return this.string(this.words[Header.language]!);
  }

  /** The language of the code that the file embeds, which its facts are then of. Empty if there is none. */
  get guest(): string {
    return this.string(this.words[Header.guest]!);
  }

  /** The file's own doc, as written. */
  get doc(): string {
    return this.string(this.words[Header.doc]!);
  }

  get textLength(): number {
    return this.words[Header.textLength]!;
  }

  /** Whether a query had more matches than the addon keeps. */
  get capturesCut(): boolean {
    return this.words[Header.capturesCut] !== 0;
  }

  get lineCount(): number {
    return this.lineAt(this.textLength - 1);
  }

  /** The lines of the first syntax errors, at most a hundred. */
  get errorLines(): number[] {
    return [...new Set(Array.from(this.section(Section.errorOffsets), (offset) => this.lineAt(offset)))];
  }

  get hasSyntaxErrors(): boolean {
    return this.startOf(Section.errorOffsets + 1) > this.startOf(Section.errorOffsets);
  }

  /** The index in `words` at which a section starts, and the one before it ends. */
  startOf(section: number): number {
    return this.words[HEADER_WORDS + section]!;
  }

  section(section: number): Int32Array {
    return this.words.subarray(this.startOf(section), this.startOf(section + 1));
  }

  string(id: number): string {
    if (id === 0) return "";
    const { words } = this;
    const end = words[HEADER_WORDS + Section.stringEnds]! + id;
    const base = words[HEADER_WORDS + Section.stringBytes]! * 4;
    return this.bytes.toString(undefined, base + words[end - 1]!, base + words[end]!);
  }

  /** The ids of a text, found without decoding any. A name is stored once, but a signature may equal it. */
  idsOf(text: string): number[] {
    const ids = text === "" ? [0] : [];
    const wanted = Buffer.from(text);
    const { bytes, words } = this;
    const first = this.startOf(Section.stringEnds);
    const base = this.startOf(Section.stringBytes) * 4;
    for (let at = first + 1, last = this.startOf(Section.stringEnds + 1); at < last; at++) {
      const start = words[at - 1]!;
      if (words[at]! - start !== wanted.length) continue;
      let same = 0;
      while (same < wanted.length && bytes[base + start + same] === wanted[same]) same++;
      if (same === wanted.length) ids.push(at - first);
    }
    return ids;
  }

  /** The 1-based line that holds a byte offset. */
  lineAt(offset: number): number {
    const first = this.startOf(Section.lineStarts);
    let low = first;
    let high = this.startOf(Section.lineStarts + 1);
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.words[middle]! <= offset) low = middle + 1;
      else high = middle;
    }
    return low - first;
  }

  /** The byte offset at which a 1-based line starts. */
  startOfLine(line: number): number {
    const at = this.startOf(Section.lineStarts) + line - 1;
    return at < this.startOf(Section.lineStarts + 1) ? this.words[at]! : this.textLength;
  }

  captures(): Capture[] {
    const rows = this.section(Section.captures);
    return Array.from({ length: rows.length / CAPTURE_WORDS }, (_, index) => {
      const word = (column: number) => rows[index * CAPTURE_WORDS + column]!;
      const [start, end] = [word(4), word(5)];
      return {
        query: word(0),
        match: word(1),
        name: this.string(word(2)),
        nodeType: this.string(word(3)),
        start,
        end,
        line: this.lineAt(start),
        column: word(6),
        endLine: this.lineAt(end),
        endColumn: word(7),
        text: this.string(word(8)),
      };
    });
  }
}
