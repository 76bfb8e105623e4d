// Every source line that a tool shows is read and formatted here.
import { join } from "node:path";
import { UserError, causeOf } from "../../errors.ts";
import { SourceText } from "../../workspace/source-text.ts";

export interface ShownLine {
  line: number;
  text: string;
}

/** In bytes: a site's line, and a line of a listing. */
const SITE_WIDTH = 140;
const LISTING_WIDTH = 1000;
const MAX_FILE_BYTES = 64 << 20;

/** A line as the reader sees it. */
export const formatLine = ({ line, text }: ShownLine): string => `${line}|${text}`;

/** Reads lines for one call. Paths are relative to the root. */
export class SourceLines {
  readonly #root: string;
  /** Rows come file by file, so one is enough to keep. */
  #last: { path: string; text: SourceText } | undefined;

  constructor(root: string) {
    this.#root = root;
  }

  /** Throws a UserError if the file cannot be read. */
  textOf(path: string): SourceText {
    try {
      if (this.#last?.path !== path)
        this.#last = { path, text: SourceText.read(join(this.#root, path), MAX_FILE_BYTES) };
      return this.#last.text;
    } catch (error) {
      throw new UserError(`Cannot read ${path}: ${causeOf(error)}.`);
    }
  }

  /** The line of a site, without its indentation, and if it is long only the part around the byte `offset`. */
  site(path: string, line: number, offset: number): ShownLine {
    const shown = this.#read(path, line, offset, SITE_WIDTH);
    return { ...shown, text: shown.text.trim() };
  }

  /** The lines from `first` to `last`, as they are written. */
  range(path: string, first: number, last: number): ShownLine[] {
    const text = this.textOf(path);
    const lines: ShownLine[] = [];
    for (let line = first; line <= last && text.startOfLine(line) < text.bytes.length; line++) {
      lines.push(this.#read(path, line, text.startOfLine(line), LISTING_WIDTH));
    }
    return lines;
  }

  #read(path: string, line: number, offset: number, width: number): ShownLine {
    const source = this.textOf(path);
    const { bytes } = source;
    const { start, end } = source.lineAround(offset);
    let code = start;
    while (code < offset && bytes[code]! <= 0x20) code++;
    if (end - code <= width) return { line, text: bytes.toString("utf8", start, end) };
    let from = Math.max(code, Math.min(offset - Math.floor(width / 3), end - width));
    let to = from + width;
    const isInsideCharacter = (at: number) => (bytes[at]! & 0xc0) === 0x80;
    while (from < offset && isInsideCharacter(from)) from++;
    while (to > offset && isInsideCharacter(to)) to--;
    return { line, text: `${from > code ? "…" : ""}${bytes.toString("utf8", from, to)}${to < end ? "…" : ""}` };
  }
}
