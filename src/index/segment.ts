// The facts of some files, in memory or in one cache file that never changes once written.
//
// A file holds: a header (magic, the count of files, the length and checksum of the summary), the summary (a row for each
// file, then JSON), the slabs, and the name table. Each part is checked when it is read.
import { closeSync, fstatSync, openSync, readSync, renameSync, rmSync, writevSync } from "node:fs";
import { crc32 } from "node:zlib";
import { Slab } from "../native/slab.ts";
import { FILE_STATUSES, type FileStatus } from "../native/vocabulary.ts";
import { DamagedCache, type NameRole, buildNameTable, lookUpName } from "./name-table.ts";

/** Also differs on a machine of the other byte order. */
const MAGIC = 0x43_4e_50_31;
const HEADER_BYTES = 16;
const Column = {
  fingerprint: 0,
  offset: 1,
  length: 2,
  checksum: 3,
  status: 4,
  language: 5,
  lines: 6,
  bytes: 7,
  errors: 8,
};
const ROW_WIDTH = 9;

// Seeded, so that a zeroed header does not pass for that of an empty summary.
const checksumOf = (summary: Buffer, count: number) => crc32(summary, (MAGIC + count) >>> 0);

/** What is known of a file without loading its facts. A slab knows the same. */
export interface FileSummary {
  readonly status: FileStatus;
  readonly language: string;
  readonly lineCount: number;
  readonly textLength: number;
  readonly hasSyntaxErrors: boolean;
}

export interface Extracted {
  path: string;
  fingerprint: number;
  slab: Slab;
}

interface Contents {
  paths: string[];
  languages: string[];
  buckets: number;
  tableLength: number;
  bodyLength: number;
}

export class Segment {
  /** Where it is saved. */
  file: string | undefined;
  readonly #rows: Float64Array;
  readonly #contents: Contents;
  #slabs: (Slab | undefined)[] = [];
  #table: Uint8Array | undefined;
  #descriptor: number | undefined;
  #bodyStart = 0;
  #places: Map<string, number> | undefined;

  private constructor(rows: Float64Array, contents: Contents) {
    this.#rows = rows;
    this.#contents = contents;
  }

  static of(files: readonly Extracted[]): Segment {
    const rows = new Float64Array(files.length * ROW_WIDTH);
    const languages: string[] = [];
    let offset = 0;
    files.forEach(({ fingerprint, slab }, place) => {
      const { language, byteLength } = slab;
      if (!languages.includes(language)) languages.push(language);
      const status = FILE_STATUSES.indexOf(slab.status);
      const summary = [
        status,
        languages.indexOf(language),
        slab.lineCount,
        slab.textLength,
        Number(slab.hasSyntaxErrors),
      ];
      rows.set([fingerprint, offset, byteLength, 0, ...summary], place * ROW_WIDTH);
      offset += byteLength;
    });
    const segment = new Segment(rows, {
      paths: files.map(({ path }) => path),
      languages,
      buckets: 0,
      tableLength: 0,
      bodyLength: offset,
    });
    segment.#slabs = files.map(({ slab }) => slab);
    return segment;
  }

  /** Throws DamagedCache, or the system's error. The descriptor stays open, so another process may delete the file. */
  static open(file: string): Segment {
    const descriptor = openSync(file, "r");
    try {
      const { size } = fstatSync(descriptor);
      const [magic, count, summaryLength, checksum] = new Uint32Array(
        readExactly(descriptor, 0, HEADER_BYTES, size).buffer,
      );
      if (magic !== MAGIC) throw new DamagedCache();
      const summary = readExactly(descriptor, HEADER_BYTES, summaryLength!, size);
      if (checksumOf(summary, count!) !== checksum) throw new DamagedCache();
      const rows = new Float64Array(summary.buffer, 0, count! * ROW_WIDTH);
      const contents = JSON.parse(summary.toString("utf8", rows.byteLength)) as Contents;
      const segment = new Segment(rows, contents);
      segment.#savedAt(file, descriptor, HEADER_BYTES + summary.length);
      if (size !== segment.#bodyStart + contents.bodyLength + contents.tableLength) throw new DamagedCache();
      return segment;
    } catch (error) {
      closeSync(descriptor);
      throw error;
    }
  }

  #savedAt(file: string, descriptor: number, bodyStart: number): void {
    this.file = file;
    this.#descriptor = descriptor;
    this.#bodyStart = bodyStart;
  }

  /** Writes it under another name first, so that no reader sees half of it. Throws the system's error. */
  save(file: string): void {
    const slabs = this.#slabs.map((slab) => slab!.bytes);
    slabs.forEach((bytes, place) => (this.#rows[place * ROW_WIDTH + Column.checksum] = crc32(bytes)));
    const table = this.#builtTable();
    const summary = Buffer.concat([new Uint8Array(this.#rows.buffer), Buffer.from(JSON.stringify(this.#contents))]);
    const header = new Uint32Array([MAGIC, this.count, summary.length, checksumOf(summary, this.count)]);
    const partial = `${file}.partial`;
    const descriptor = openSync(partial, "wx+", 0o600);
    try {
      const written = writevSync(descriptor, [header, summary, ...slabs, table]);
      if (written !== HEADER_BYTES + summary.length + this.byteLength + table.length)
        throw new Error("the disk is full");
      renameSync(partial, file);
    } catch (error) {
      closeSync(descriptor);
      rmSync(partial, { force: true });
      throw error;
    }
    this.#savedAt(file, descriptor, HEADER_BYTES + summary.length);
  }

  /** Forgets what can be read again. */
  unload(): void {
    if (this.#descriptor === undefined) return;
    this.#slabs = [];
    this.#table = undefined;
  }

  close(): void {
    if (this.#descriptor !== undefined) closeSync(this.#descriptor);
    this.#descriptor = undefined;
  }

  get count(): number {
    return this.#contents.paths.length;
  }

  /** Of its slabs. */
  get byteLength(): number {
    return this.#contents.bodyLength;
  }

  /** Paths are in order, so a caller that asks in order guesses right with the place after the last one found. */
  placeOf(path: string, guess: number): number | undefined {
    if (this.#contents.paths[guess] === path) return guess;
    return (this.#places ??= new Map(this.#contents.paths.map((each, place) => [each, place]))).get(path);
  }

  pathAt(place: number): string {
    return this.#contents.paths[place]!;
  }

  #number(place: number, column: number): number {
    return this.#rows[place * ROW_WIDTH + column]!;
  }

  fingerprintAt(place: number): number {
    return this.#number(place, Column.fingerprint);
  }

  byteLengthAt(place: number): number {
    return this.#number(place, Column.length);
  }

  statusAt(place: number): FileStatus {
    return FILE_STATUSES[this.#number(place, Column.status)]!;
  }

  summaryAt(place: number): FileSummary {
    return {
      status: this.statusAt(place),
      language: this.#contents.languages[this.#number(place, Column.language)]!,
      lineCount: this.#number(place, Column.lines),
      textLength: this.#number(place, Column.bytes),
      hasSyntaxErrors: this.#number(place, Column.errors) !== 0,
    };
  }

  /** Throws DamagedCache. */
  slabAt(place: number): Slab {
    const loaded = this.#slabs[place];
    if (loaded) return loaded;
    const bytes = this.#read(this.#number(place, Column.offset), this.byteLengthAt(place));
    if (crc32(bytes) !== this.#number(place, Column.checksum)) throw new DamagedCache();
    return new Slab(bytes.buffer, bytes.byteOffset);
  }

  /** Throws DamagedCache. */
  placesWith(hash: number, role: NameRole): number[] {
    const table = this.#descriptor === undefined ? this.#builtTable() : this.#table;
    const read = (offset: number, length: number) =>
      table?.subarray(offset, offset + length) ?? this.#read(this.byteLength + offset, length);
    return lookUpName(read, this.#contents.buckets, hash, role);
  }

  #builtTable(): Uint8Array {
    if (this.#table) return this.#table;
    const { bytes, buckets } = buildNameTable(this.#slabs as Slab[]);
    Object.assign(this.#contents, { buckets, tableLength: bytes.length });
    return (this.#table = bytes);
  }

  #read(offset: number, length: number): Buffer {
    const size = this.#bodyStart + this.byteLength + this.#contents.tableLength;
    return readExactly(this.#descriptor ?? -1, this.#bodyStart + offset, length, size);
  }
}

function readExactly(descriptor: number, offset: number, length: number, fileSize: number): Buffer {
  if (offset < 0 || length < 0 || offset + length > fileSize) throw new DamagedCache();
  const bytes = Buffer.allocUnsafeSlow(length);
  try {
    if (readSync(descriptor, bytes, 0, length, offset) === length) return bytes;
  } catch {
    // A disk that cannot be read is no different from one that holds the wrong bytes.
  }
  throw new DamagedCache();
}
