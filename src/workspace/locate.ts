import { realpathSync, statSync } from "node:fs";
import { dirname, isAbsolute, relative, sep } from "node:path";
import { UserError, causeOf } from "../errors.ts";
import { repositoryAround } from "./git.ts";

/** A file or folder as a part of its workspace. */
export interface Location {
  /** Absolute, with symbolic links resolved. */
  root: string;
  /** Root-relative, with `/`; "" for the root itself. */
  scope: string;
  isFile: boolean;
}

export const relativePath = (from: string, to: string) => relative(from, to).replaceAll(sep, "/");

export function isWithin(folder: string, path: string): boolean {
  const route = relativePath(folder, path);
  return route !== ".." && !route.startsWith("../") && !isAbsolute(route);
}

/** Resolves symbolic links. `shownAs` is how the user wrote the path. */
export function existingPath(path: string, shownAs = path): { path: string; isFile: boolean } {
  try {
    const real = realpathSync.native(path);
    const stats = statSync(real);
    if (!stats.isFile() && !stats.isDirectory()) throw new Error("it is not a regular file");
    return { path: real, isFile: stats.isFile() };
  } catch (error) {
    throw new UserError(`Cannot open ${shownAs}: ${causeOf(error)}.`);
  }
}

/**
 * The workspace is `root` if given, else the git work tree around the target, else the target if it is a folder, else
 * the working directory if that holds the file, else the file's folder. All three paths have their links resolved.
 */
export function locate(target: { path: string; isFile: boolean }, cwd: string, root?: string): Location {
  const { path, isFile } = target;
  const folder = isFile ? dirname(path) : path;
  root ??= repositoryAround(folder)?.workTree ?? (isFile && isWithin(cwd, path) ? cwd : folder);
  if (!isWithin(root, path)) throw new UserError(`${path} is outside the root ${root}.`);
  return { root, scope: relativePath(root, path), isFile };
}
