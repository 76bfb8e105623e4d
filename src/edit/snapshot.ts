// What has been shown of one file: its content as last seen, and the line that each anchor ever given stands for now.
import { crc32 } from "node:zlib";
import { type LineMap, followLines } from "./follow-lines.ts";
import { TextFile } from "./text-file.ts";

/** A snapshot is a copy, so larger files get none, and their lines no anchors. */
export const MAX_ANCHORED_BYTES = 16 << 20;

const HASHES = 0x1000;
/** The longest unused are forgotten first. */
const MAX_ANCHORS = 30_000;
const MAX_READERS = 16;
/** A snapshot in use is saved again this often, so that it does not count as old. */
const REFRESH_MS = 60 * 60 * 1000;

/** A line number and a short hash in one number. */
export type Anchor = number;

export const lineOfAnchor = (anchor: Anchor) => Math.floor(anchor / HASHES);

export const spellAnchor = (anchor: Anchor) =>
  `${lineOfAnchor(anchor)}:${(anchor % HASHES).toString(16).padStart(3, "0")}`;

export const anchorFrom = (line: string, hash: string): Anchor => Number(line) * HASHES + parseInt(hash, 16);

export const shortHash = (line: string | Buffer) => crc32(line) % HASHES;

interface Meaning {
  /** In the content as last seen; 0 if that line is no more. */
  line: number;
  /** The checksum of the content that it was shown for. */
  version: number;
}

interface Header {
  seenAt: number;
  version: number;
  anchors: [anchor: Anchor, line: number, version: number][];
  unseen: [reader: string, lines: number[]][];
}

/** An anchor means the same line to every reader, so that it outlasts a session's fork or resumption. */
export class Snapshot {
  #text: TextFile;
  #version: number;
  #seenAt = Date.now();
  readonly #anchors = new Map<Anchor, Meaning>();
  /** For each reader, the lines that others have changed, or parted from the line before, since it was shown them. */
  readonly #unseen = new Map<string, Set<number>>();
  /** Whether it knows more than the bytes that it was parsed from. */
  hasNews = true;

  constructor(text: TextFile) {
    this.#text = text;
    this.#version = crc32(text.bytes);
  }

  get text(): TextFile {
    return this.#text;
  }

  /** A checksum of the content. */
  get version(): number {
    return this.#version;
  }

  /** The anchor for a line. Its hash is that of the text, or the next free one if that anchor meant another line. */
  anchorFor(line: number): Anchor {
    const text = this.#text;
    const hash = shortHash(text.data.subarray(text.startOf(line), text.endOf(line)));
    let anchor = line * HASHES + hash;
    for (let step = 1; step < HASHES && (this.#anchors.get(anchor)?.line ?? line) !== line; step++) {
      anchor = line * HASHES + ((hash + step) % HASHES);
    }
    this.hasNews ||= this.#anchors.get(anchor)?.version !== this.#version;
    this.#anchors.delete(anchor);
    this.#anchors.set(anchor, { line, version: this.#version });
    return anchor;
  }

  /** The line that an anchor stands for now: 0 if it is gone or changed, undefined if it was never shown. */
  lineOf(anchor: Anchor): number | undefined {
    return this.#anchors.get(anchor)?.line;
  }

  /** About where the line of a stale anchor was, going by the nearest line that was shown with it and remains. */
  whereaboutsOf(anchor: Anchor): number {
    const [shownAt, version] = [lineOfAnchor(anchor), this.#anchors.get(anchor)?.version];
    let nearest = { distance: Infinity, line: shownAt };
    for (const [other, meaning] of this.#anchors) {
      const ahead = shownAt - lineOfAnchor(other);
      if (meaning.line === 0 || meaning.version !== version || Math.abs(ahead) >= nearest.distance) continue;
      nearest = { distance: Math.abs(ahead), line: meaning.line + ahead };
    }
    return Math.max(1, nearest.line);
  }

  /** A newcomer may have its anchors from any of the others, so it has missed whatever one of them has. */
  #unseenBy(reader: string): Set<number> {
    let lines = this.#unseen.get(reader);
    this.hasNews ||= !lines;
    lines ??= new Set([...this.#unseen.values()].flatMap((each) => [...each]));
    this.#unseen.delete(reader);
    this.#unseen.set(reader, lines);
    return lines;
  }

  /** Where a range differs from what a reader last knew of it, between its two ends. */
  unseenWithin(reader: string, first: number, last: number): number[] {
    return [...this.#unseenBy(reader)].filter((line) => line > first && line <= last).sort((a, b) => a - b);
  }

  /** These lines were in one answer. */
  markSeen(reader: string, lines: ReadonlySet<number>): void {
    const unseen = this.#unseenBy(reader);
    for (const line of lines) if (lines.has(line - 1) && unseen.delete(line)) this.hasNews = true;
  }

  /** Takes in the file as it is now. Gives whether something else has changed it. */
  observe(text: TextFile): boolean {
    this.#seenAt = Date.now();
    if (text.bytes.equals(this.#text.bytes)) return false;
    this.#moveTo(text, followLines(this.#text, text));
    return true;
  }

  /** Takes in a change that a reader made. */
  recordEdit(editor: string, text: TextFile, map: LineMap): void {
    this.#seenAt = Date.now();
    // What was unseen at a line that the edit replaced lies before the next line that remains.
    const [before, after] = [this.#unseenBy(editor), new Set<number>()];
    let isPending = false;
    for (let line = 1; line < map.length; line++) {
      isPending ||= before.has(line);
      if (!map[line]) continue;
      if (isPending) after.add(map[line]!);
      isPending = false;
    }
    this.#moveTo(text, map);
    this.#unseen.set(editor, after);
  }

  #moveTo(text: TextFile, map: LineMap): void {
    for (const [reader, before] of this.#unseen) {
      const isUndisturbed = new Uint8Array(text.lineCount + 1);
      map.forEach((moved, line) => {
        if (moved > 1 && map[line - 1] === moved - 1 && !before.has(line)) isUndisturbed[moved] = 1;
      });
      const after = new Set<number>();
      for (let line = 2; line < isUndisturbed.length; line++) if (!isUndisturbed[line]) after.add(line);
      this.#unseen.set(reader, after);
    }
    this.hasNews = true;
    this.#text = text;
    this.#version = crc32(text.bytes);
    for (const [anchor, meaning] of this.#anchors) {
      // After an undo or a checkout, the file may again be the very one that the anchor was shown for.
      meaning.line = map[meaning.line] || (meaning.version === this.#version ? lineOfAnchor(anchor) : 0);
    }
  }

  /** Joins two snapshots that were kept at the same time. `fresh` are the anchors that this one gave out meanwhile. */
  mergedWith(other: Snapshot, fresh: ReadonlySet<Anchor>): Snapshot {
    const [older, newer] = this.#seenAt < other.#seenAt ? [this, other] : [other, this];
    const isSameText = !older.observe(newer.#text);
    for (const [reader, lines] of older.#unseen) {
      const rival = newer.#unseen.get(reader);
      if (!rival) newer.#unseen.set(reader, lines);
      else if (isSameText) for (const line of rival) if (!lines.has(line)) rival.delete(line);
    }
    for (const [anchor, meaning] of older.#anchors) {
      const rival = newer.#anchors.get(anchor);
      if (!rival) newer.#anchors.set(anchor, meaning);
      else if (fresh.has(anchor) && rival.line !== meaning.line && rival.version !== meaning.version) rival.line = 0;
    }
    return newer;
  }

  serialize(): Buffer {
    const anchors = Array.from(this.#anchors, ([anchor, { line, version }]) => [anchor, line, version]);
    const header = {
      seenAt: this.#seenAt,
      version: this.#version,
      anchors: anchors.slice(-MAX_ANCHORS),
      unseen: Array.from(this.#unseen, ([reader, lines]) => [reader, [...lines]]).slice(-MAX_READERS),
    };
    return Buffer.concat([Buffer.from(`${JSON.stringify(header)}\n`), this.#text.bytes]);
  }

  /** Undefined if the bytes are damaged. */
  static parse(stored: Buffer): Snapshot | undefined {
    try {
      const headerEnd = stored.indexOf("\n");
      const { seenAt, version, anchors, unseen } = JSON.parse(stored.toString("utf8", 0, headerEnd)) as Header;
      const snapshot = new Snapshot(new TextFile(stored.subarray(headerEnd + 1)));
      snapshot.#seenAt = seenAt;
      snapshot.hasNews = Date.now() - seenAt > REFRESH_MS;
      for (const [reader, lines] of unseen) snapshot.#unseen.set(reader, new Set(lines));
      for (const [anchor, line, shownFor] of anchors) snapshot.#anchors.set(anchor, { line, version: shownFor });
      return snapshot.#version === version ? snapshot : undefined;
    } catch {
      return undefined;
    }
  }
}
