// The source lines that navigation tools show, with their edit anchors.
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import type { AnchoredFile, Anchors } from "../../edit/anchors.ts";
import { TextFile } from "../../edit/text-file.ts";
import { UserError, causeOf } from "../../errors.ts";
import { SourceText } from "../../workspace/source-text.ts";

export interface ShownLine {
  line: number;
  /** `LINE:HASH`, as `edit` takes it. A shell gets none. */
  anchor?: string;
  text: string;
}

/** In bytes: a site's line, and a line of a listing. */
const SITE_WIDTH = 140;
const LISTING_WIDTH = 1000;
const MAX_FILE_BYTES = 64 << 20;

/** A line as the reader sees it. */
export const formatLine = ({ line, anchor, text }: ShownLine): string => `${anchor ?? line}|${text}`;

/** A long line is cut to the part around the byte `offset`. */
function clipped(file: TextFile, line: number, offset: number, width: number): string {
  const { data } = file;
  const [start, end] = [file.startOf(line), file.endOf(line)];
  let code = start;
  while (code < end && data[code]! <= 0x20) code++;
  if (end - code <= width) return file.slice(start, end);
  let from = Math.max(code, Math.min(offset - Math.floor(width / 3), end - width));
  let to = from + width;
  const isInsideCharacter = (at: number) => file.dataEncoding === "utf-8" && (data[at]! & 0xc0) === 0x80;
  while (from < to && isInsideCharacter(from)) from++;
  while (to > from && isInsideCharacter(to)) to--;
  return `${from > code ? "…" : file.slice(start, code)}${file.slice(from, to)}${to < end ? "…" : ""}`;
}

/** Reads lines for one call. Paths are relative to the root, and free of symbolic links. */
export class SourceLines {
  readonly #root: string;
  readonly #anchors: Anchors;
  readonly #files = new Map<string, { text: TextFile; anchored?: AnchoredFile }>();

  constructor(root: string, anchors: Anchors) {
    this.#root = root;
    this.#anchors = anchors;
  }

  /** Throws a UserError if the file cannot be read. */
  fileAt(path: string): TextFile {
    let file = this.#files.get(path);
    if (file) return file.text;
    try {
      const absolute = join(this.#root, path);
      const stats = statSync(absolute);
      if (!stats.isFile()) throw new Error("it is not a regular file");
      if (stats.size > MAX_FILE_BYTES) throw new Error(`it has more than ${MAX_FILE_BYTES} bytes`);
      this.#files.set(path, (file = { text: new TextFile(readFileSync(absolute)) }));
      return file.text;
    } catch (error) {
      throw new UserError(`Cannot read ${path}: ${causeOf(error)}.`);
    }
  }

  textOf(path: string): SourceText {
    return new SourceText(this.fileAt(path).bytes);
  }

  #anchored(path: string): AnchoredFile {
    const { bytes } = this.fileAt(path);
    return (this.#files.get(path)!.anchored ??= this.#anchors.open(join(this.#root, path), bytes));
  }

  #withAnchor(path: string, line: number, text: string): ShownLine {
    const file = this.#anchored(path);
    return file.isAnchored ? { line, anchor: file.anchor(line), text } : { line, text };
  }

  /**
   * The line of a site at the byte `offset`. An anchor costs a stored copy of its file, so ask for none where the line
   * will not be shown. Only a line with an anchor keeps its indentation, which an edit must repeat.
   */
  site(path: string, line: number, offset: number, wantsAnchor = true): ShownLine {
    const text = clipped(this.fileAt(path), line, offset, SITE_WIDTH);
    const shown = wantsAnchor ? this.#withAnchor(path, line, text) : { line, text };
    return shown.anchor ? shown : { line, text: text.trim() };
  }

  /** The lines from `first` to `last`, as they are written. The reader is told if the file changes afterwards. */
  range(path: string, first: number, last: number, mostAnchors = Infinity): ShownLine[] {
    const file = this.fileAt(path);
    this.#anchored(path).isRead = true;
    const lines: ShownLine[] = [];
    for (let line = first; line <= last && file.hasLine(line); line++) {
      const text = clipped(file, line, 0, LISTING_WIDTH);
      lines.push(lines.length < mostAnchors ? this.#withAnchor(path, line, text) : { line, text });
    }
    return lines;
  }
}
