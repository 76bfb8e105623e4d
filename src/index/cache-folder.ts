// Where the caches are: one folder for each work tree, which all hosts share.
import envPaths from "env-paths";
import { existsSync, mkdirSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { crc32 } from "node:zlib";
import { isMissing } from "../errors.ts";

/** Holds the work tree's path. Only a folder with this file is ever listed or deleted. */
const MARKER = "canopy-root";
const FOLDER_NAME = /-[0-9a-f]{8}$/;

export interface CacheInfo {
  root: string;
  folder: string;
  bytes: number;
  /** When it was last written, in milliseconds. */
  updated: number;
}

export const hexChecksum = (text: string) => crc32(text).toString(16).padStart(8, "0");

export const cacheHome = () => resolve(process.env.CANOPY_CACHE_DIR || envPaths("pi-canopy", { suffix: "" }).cache);

/** Two roots with one checksum would only share a folder: an entry counts only for the very file it was made from. */
export const cacheFolderOf = (root: string) =>
  join(
    cacheHome(),
    `${basename(root)
      .replace(/[^\w.-]/g, "_")
      .slice(0, 40)}-${hexChecksum(root)}`,
  );

/** The names in a folder; none if it cannot be read. */
export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

function markedFolders(): { root: string; folder: string }[] {
  return namesIn(cacheHome()).flatMap((name) => {
    const folder = join(cacheHome(), name);
    try {
      return FOLDER_NAME.test(name) ? { root: readFileSync(join(folder, MARKER), "utf8"), folder } : [];
    } catch {
      return [];
    }
  });
}

export function listCaches(): CacheInfo[] {
  return markedFolders().map(({ root, folder }) => {
    const files = namesIn(folder).flatMap((name) => statSync(join(folder, name), { throwIfNoEntry: false }) ?? []);
    const bytes = files.reduce((sum, { size }) => sum + size, 0);
    return { root, folder, bytes, updated: Math.max(0, ...files.map(({ mtimeMs }) => mtimeMs)) };
  });
}

export const removeCache = ({ folder }: { folder: string }) => rmSync(folder, { recursive: true, force: true });

function hasVanished(root: string): boolean {
  try {
    return !statSync(root).isDirectory();
  } catch (error) {
    return isMissing(error);
  }
}

/** Removes the caches of work trees that are gone, and gives their roots. */
export function pruneCaches(): string[] {
  // An empty marker is one that another process is still writing.
  const orphans = markedFolders().filter(({ root }) => root !== "" && hasVanished(root));
  orphans.forEach(removeCache);
  return orphans.map(({ root }) => root);
}

/** Makes the folder for a root if need be, for its owner's eyes alone: it holds names and docs from the source. */
export function ensureCacheFolder(root: string): string {
  const folder = cacheFolderOf(root);
  if (existsSync(join(folder, MARKER))) return folder;
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  writeFileSync(join(folder, MARKER), root);
  try {
    pruneCaches();
  } catch {
    // What cannot be removed now does no harm to this cache.
  }
  return folder;
}
