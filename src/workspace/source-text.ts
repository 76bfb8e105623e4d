// A file's text as the addon sees it, so that its offsets and line numbers hold.
import { readFileSync, statSync } from "node:fs";
import { decodeText } from "./text.ts";

const LF = 0x0a;
const CR = 0x0d;
const BINARY_PROBE_BYTES = 8000;

export class SourceText {
  /** UTF-8 with no byte order mark. Bytes that are not valid UTF-8 stay as they are. */
  readonly bytes: Buffer;
  /** Grown only as far as lines are asked for. */
  readonly #lineStarts = [0];
  readonly #terminator: number;

  constructor(saved: Buffer) {
    const mark = saved.toString("hex", 0, 3);
    const isUtf16 = mark.startsWith("fffe") || mark.startsWith("feff");
    this.bytes = isUtf16 ? Buffer.from(decodeText(saved)) : saved.subarray(mark === "efbbbf" ? 3 : 0);
    this.#terminator = this.bytes.includes(LF) ? LF : CR;
  }

  /** Throws for all but a regular file of at most `maxBytes`. */
  static read(path: string, maxBytes: number): SourceText {
    const stats = statSync(path);
    if (!stats.isFile()) throw new Error("it is not a regular file");
    if (stats.size > maxBytes) throw new Error(`it has more than ${maxBytes} bytes`);
    return new SourceText(readFileSync(path));
  }

  get isBinary(): boolean {
    return this.bytes.subarray(0, BINARY_PROBE_BYTES).includes(0);
  }

  get lineCount(): number {
    this.startOfLine(Infinity);
    return this.#lineStarts.length - Number(this.#lineStarts.at(-1) === this.bytes.length);
  }

  /** The offset of a 1-based line; past the last, the end of the text. */
  startOfLine(line: number): number {
    const starts = this.#lineStarts;
    while (starts.length < line) {
      const end = this.bytes.indexOf(this.#terminator, starts.at(-1));
      if (end < 0) break;
      starts.push(end + 1);
    }
    return starts[line - 1] ?? this.bytes.length;
  }

  /** The range of the line that holds an offset, without its line break. */
  lineAround(offset: number): { start: number; end: number } {
    const { bytes } = this;
    const start = offset > 0 ? bytes.lastIndexOf(this.#terminator, offset - 1) + 1 : 0;
    const next = bytes.indexOf(this.#terminator, offset);
    const end = next < 0 ? bytes.length : next;
    return { start, end: end > start && bytes[end - 1] === CR ? end - 1 : end };
  }
}
