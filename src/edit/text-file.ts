import { SourceText } from "../workspace/source-text.ts";
import { type Encoding, decode, detectEncoding, encode, isWide } from "./encodings.ts";

const LF = 0x0a;
const CR = 0x0d;

/** Replaces a range of `TextFile.data`. */
export interface Splice {
  start: number;
  end: number;
  text: string;
}

/** A file's bytes, seen as lines. Offsets and line numbers are those of the addon's facts for the same bytes. */
export class TextFile {
  readonly bytes: Buffer;
  readonly encoding: Encoding;
  /** The bytes without their byte order mark, and as UTF-8 if they are UTF-16. */
  readonly data: Buffer;
  readonly #markLength: number;
  readonly #source: SourceText;
  #lineCount: number | undefined;

  constructor(bytes: Buffer) {
    const { encoding, markLength } = detectEncoding(bytes);
    this.bytes = bytes;
    this.encoding = encoding;
    this.#source = new SourceText(bytes);
    this.data = this.#source.bytes;
    this.#markLength = markLength;
  }

  get isBinary(): boolean {
    return this.#source.isBinary || (isWide(this.encoding) && this.bytes.length % 2 === 1);
  }

  /** The encoding of `data`. */
  get dataEncoding(): Encoding {
    return isWide(this.encoding) ? "utf-8" : this.encoding;
  }

  /** A final line ending starts no further line, and an empty file has none. */
  get lineCount(): number {
    return (this.#lineCount ??= this.#source.lineCount);
  }

  hasLine(line: number): boolean {
    return line >= 1 && this.startOf(line) < this.data.length;
  }

  /** For a line past the last, the end of the data. */
  startOf(line: number): number {
    // Each look past the end would search the last line again, which may be the whole file.
    if (line > (this.#lineCount ?? Infinity)) return this.data.length;
    return this.#source.startOfLine(line);
  }

  /** Where a line's text stops and its line ending starts. */
  endOf(line: number): number {
    const [start, next] = [this.startOf(line), this.startOf(line + 1)];
    let end = next;
    if (end > start && this.data[end - 1] === LF) end--;
    if (end > start && this.data[end - 1] === CR) end--;
    return end;
  }

  /** The line that holds an offset; the last one for the end of the data. */
  lineAt(offset: number): number {
    let [low, high] = [1, this.lineCount];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.startOf(middle) <= offset) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  slice(start: number, end: number): string {
    return decode(this.data.subarray(start, end), this.dataEncoding);
  }

  /** Without its line ending. */
  line(line: number): string {
    return this.slice(this.startOf(line), this.endOf(line));
  }

  /** Every line, as strings that are equal only if the lines' bytes are. */
  exactLines(): string[] {
    const all = this.data.toString("latin1");
    return Array.from({ length: this.lineCount }, (_, i) => all.slice(this.startOf(i + 1), this.endOf(i + 1)));
  }

  /** False only for a last line without a line ending. */
  isEnded(line: number): boolean {
    return this.endOf(line) < this.startOf(line + 1);
  }

  /** Empty for a last line that has none. */
  endingOf(line: number): string {
    return line < 1 ? "" : this.slice(this.endOf(line), this.startOf(line + 1));
  }

  /** The line ending for new lines at this one: its own, or else that of the line before. */
  endingNear(line: number): string {
    const [own, before] = [this.endingOf(line), this.endingOf(line - 1)];
    // A carriage return at the very end breaks no line in a file whose other lines end otherwise.
    return (own === "\r" ? before || own : own || before) || "\n";
  }

  /** The file with `splices` made, which are in order and apart. All other bytes are copied, never encoded again. */
  spliced(splices: readonly Splice[]): TextFile {
    const pieces: Buffer[] = [];
    let [copied, offset, position] = [0, 0, this.#markLength];
    const positionOf = (next: number) => {
      position += isWide(this.encoding) ? 2 * this.data.toString("utf8", offset, next).length : next - offset;
      offset = next;
      return position;
    };
    for (const { start, end, text } of splices) {
      pieces.push(this.bytes.subarray(copied, positionOf(start)), encode(text, this.encoding));
      copied = positionOf(end);
    }
    return new TextFile(Buffer.concat([...pieces, this.bytes.subarray(copied)]));
  }
}
