// Tables of typed arrays and plain data in a work tree's cache folder. A file never changes once it is written, so
// processes share them without locks.
import { readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { endianness } from "node:os";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import { cacheFolderOf, ensureCacheFolder, hexChecksum, namesIn } from "../../index/cache-folder.ts";
import { ABANDONED_AFTER_MS, removeQuietly } from "../../index/store.ts";

const ARRAY_TYPES = { Float64Array, Float32Array, Int32Array, Uint8Array, Int8Array };
type ArrayType = keyof typeof ARRAY_TYPES;
/** A checksum of all that follows it, and the length of the JSON that comes before the arrays. */
const HEADER_BYTES = 8;

interface Contents {
  plain: object;
  arrays: [name: string, type: ArrayType, length: number][];
}

const aligned = (offset: number) => Math.ceil(offset / 8) * 8;

function encode(table: object): Buffer {
  const entries = Object.entries(table);
  const arrays = entries.filter((entry): entry is [string, Int32Array] => ArrayBuffer.isView(entry[1]));
  const contents: Contents = {
    plain: Object.fromEntries(entries.filter(([, value]) => !ArrayBuffer.isView(value))),
    arrays: arrays.map(([name, array]) => [name, array[Symbol.toStringTag], array.length]),
  };
  const json = Buffer.from(JSON.stringify(contents));
  const parts = [json, ...arrays.map(([, array]) => new Uint8Array(array.buffer, array.byteOffset, array.byteLength))];
  const padded = parts.flatMap((part) => [part, Buffer.alloc(aligned(part.length) - part.length)]);
  const bytes = Buffer.concat([Buffer.alloc(HEADER_BYTES), ...padded]);
  bytes.writeUInt32LE(json.length, 4);
  bytes.writeUInt32LE(crc32(bytes.subarray(4)));
  return bytes;
}

/** Undefined if the bytes are damaged. */
function decode(bytes: Buffer): object | undefined {
  if (bytes.length <= HEADER_BYTES || bytes.readUInt32LE() !== crc32(bytes.subarray(4))) return undefined;
  let offset = HEADER_BYTES + bytes.readUInt32LE(4);
  const { plain, arrays } = JSON.parse(bytes.toString("utf8", HEADER_BYTES, offset)) as Contents;
  const views = arrays.map(([name, type, length]) => {
    const view = new ARRAY_TYPES[type](bytes.buffer as ArrayBuffer, bytes.byteOffset + aligned(offset), length);
    offset = aligned(offset) + view.byteLength;
    return [name, view] as const;
  });
  return { ...plain, ...Object.fromEntries(views) };
}

export const hasTableFiles = (root: string, extension: string): boolean =>
  namesIn(cacheFolderOf(root)).some((name) => name.endsWith(extension));

export class TableFiles<Table extends object> {
  readonly #root: string;
  readonly #extension: string;
  readonly #version: string;
  readonly #seen = new Set<string>();
  readonly #fileOf = new WeakMap<Table, string>();

  /** Tables are read only under the `version` that they were written under. */
  constructor(root: string, extension: string, version: string) {
    this.#root = root;
    this.#extension = extension;
    this.#version = hexChecksum(version + endianness());
  }

  #isOurs(name: string): boolean {
    return name.startsWith(this.#version) && name.endsWith(this.#extension);
  }

  /** The tables that other processes have written since the last look. Damaged ones are deleted. */
  discover(): Table[] {
    const folder = cacheFolderOf(this.#root);
    const names = namesIn(folder).filter((name) => this.#isOurs(name) && !this.#seen.has(name));
    return names.flatMap((name) => {
      const file = join(folder, name);
      try {
        const table = decode(readFileSync(file)) as Table | undefined;
        this.#seen.add(name);
        if (table) this.#fileOf.set(table, file);
        else removeQuietly(file);
        return table ?? [];
      } catch {
        // Another process has just merged it into a new one.
        return [];
      }
    });
  }

  /** Throws the system's error. */
  save(table: Table): void {
    const folder = ensureCacheFolder(this.#root);
    for (const other of namesIn(folder)) {
      if (!other.includes(this.#extension) || this.#isOurs(other)) continue;
      const written = statSync(join(folder, other), { throwIfNoEntry: false })?.mtimeMs ?? Infinity;
      if (Date.now() - written > ABANDONED_AFTER_MS) removeQuietly(join(folder, other));
    }
    const name = `${this.#version}-${process.pid}-${Math.random().toString(36).slice(2)}${this.#extension}`;
    const file = join(folder, name);
    try {
      writeFileSync(`${file}.partial`, encode(table), { mode: 0o600 });
      renameSync(`${file}.partial`, file);
    } finally {
      removeQuietly(`${file}.partial`);
    }
    this.#seen.add(name);
    this.#fileOf.set(table, file);
  }

  remove(table: Table): void {
    const file = this.#fileOf.get(table);
    if (file) removeQuietly(file);
  }
}
